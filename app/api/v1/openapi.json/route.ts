import { publicOrigin } from "@/app/_auth/public-origin";
import { describeApi } from "@/app/api/_http/describe-api";
import { openRoute } from "@/app/api/_http/route";
import { listRouteFiles } from "@/app/api/route-files";

export const GET = openRoute({ summary: "This document" }, async ({ request }) =>
  Response.json(describeApi(await listRouteFiles(), publicOrigin(request.headers))),
);
