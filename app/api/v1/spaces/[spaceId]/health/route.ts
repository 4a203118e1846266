import { spaceRoute } from "@/app/api/_http/route";
import { getHealth } from "@/lib/wiki/report/get-health";

export const GET = spaceRoute("read", { summary: "List what in the wiki may need a person" }, async ({ grant }) =>
  Response.json(await getHealth(grant)),
);
