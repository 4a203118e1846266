import { AuditEntry, pageOf } from "@/app/api/_http/replies";
import { spaceRoute } from "@/app/api/_http/route";
import { PageRequest } from "@/lib/base/pages";
import { listAudit } from "@/lib/wiki/report/list-audit";

export const GET = spaceRoute(
  "audit:read",
  { summary: "Read the audit log", query: PageRequest, reply: pageOf(AuditEntry) },
  async ({ grant, query }) => Response.json(await listAudit(grant, query)),
);
