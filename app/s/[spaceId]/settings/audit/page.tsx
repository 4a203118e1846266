import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getGrant } from "@/app/_auth/visitor";
import { AuditLog } from "@/components/team/audit-log";
import { listAudit } from "@/lib/wiki/report/list-audit";

export const metadata: Metadata = { title: "Audit log" };

export default async function Audit({
  params,
  searchParams,
}: PageProps<"/s/[spaceId]/settings/audit">): Promise<ReactNode> {
  const grant = await getGrant((await params).spaceId, "audit:read");
  const page = await listAudit(grant, { limit: 50, cursor: String((await searchParams).cursor ?? "") });
  return <AuditLog page={page} empty="Nothing yet. Who shared, erased, ruled and invited is listed here." />;
}
