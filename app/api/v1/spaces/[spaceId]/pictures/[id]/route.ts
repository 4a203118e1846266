import { spaceRoute } from "@/app/api/_http/route";
import { sendPicture } from "@/app/api/_http/send-picture";
import { getPicture } from "@/lib/documents/pictures/load-pictures";

export const GET = spaceRoute(
  "read",
  { summary: "Get a picture that a source or a page shows", media: "image/*" },
  async ({ grant, params }) => sendPicture(await getPicture(grant, params.id)),
);
