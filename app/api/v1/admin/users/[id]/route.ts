import { readJson } from "@/app/api/_http/read-body";
import { adminRoute, noContent } from "@/app/api/_http/route";
import { changeStanding, Standing } from "@/lib/access/administer";

export const PATCH = adminRoute(
  { summary: "Suspend an account, or make it an administrator", body: Standing, status: 204 },
  async ({ admin, params, request }) => changeStanding(admin, params.id, await readJson(request)).then(noContent),
);
