import { shareRoute } from "@/app/api/_http/share-route";

export const POST = shareRoute("a topic", (topic) => ({ topic }));
