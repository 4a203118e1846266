import { readJson } from "@/app/api/_http/read-body";
import { adminRoute, noContent } from "@/app/api/_http/route";
import { retryFailedWork, WorkId } from "@/lib/access/administer";

export const POST = adminRoute(
  { summary: "Try failed work again", body: WorkId, status: 204 },
  async ({ admin, request }) => retryFailedWork(admin, await readJson(request)).then(noContent),
);
