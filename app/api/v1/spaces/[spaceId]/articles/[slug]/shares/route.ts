import { publicOrigin } from "@/app/_auth/public-origin";
import { spaceRoute } from "@/app/api/_http/route";
import { addressOf } from "@/lib/base/addresses";
import { createShare } from "@/lib/wiki/shares";

export const POST = spaceRoute(
  "share:write",
  { summary: "Share an article by a public link", status: 201 },
  async ({ grant, params, request }) => {
    const { id, token } = await createShare(grant, params.slug);
    return Response.json({ id, url: publicOrigin(request.headers) + addressOf.share(token) }, { status: 201 });
  },
);
