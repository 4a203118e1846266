import { shareRoute } from "@/app/api/_http/share-route";

export const POST = shareRoute("an article", (article) => ({ article }));
