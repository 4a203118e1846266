import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditLog } from "@/components/team/audit-log";
import { listAudit } from "@/lib/wiki/report/list-audit";
import { getAdmin } from "../_parts/get-admin";

export const metadata: Metadata = { title: "Audit log" };

export default async function AdminAudit({ searchParams }: PageProps<"/admin/audit">): Promise<ReactNode> {
  const page = await listAudit(await getAdmin(), { limit: 50, cursor: String((await searchParams).cursor ?? "") });
  return (
    <AuditLog
      page={page}
      empty="Nothing yet. Changes to accounts, and deletions, are listed here. Each space has a log of its own."
    />
  );
}
