import type { ReactNode } from "react";
import { abridge, capitalise, formatMoment } from "@/lib/base/format";
import type { Page } from "@/lib/base/pages";
import type { AuditEntry } from "@/lib/wiki/report/list-audit";
import { Empty, More } from "../claims/filters";

export function AuditLog({ page: { items, nextCursor }, empty }: { page: Page<AuditEntry>; empty: string }): ReactNode {
  if (items.length === 0) return <Empty>{empty}</Empty>;
  return (
    <>
      <ol aria-label="Audit log" className="divide-y divide-rule text-sm">
        {items.map(({ id, at, actor, did, target, detail }) => (
          <li key={id} className="py-3 first:pt-0">
            <bdi className="font-medium">{actor}</bdi> {did}{" "}
            {target && <bdi className="font-medium">{abridge(target, 140)}</bdi>}
            <p className="mt-0.5 text-xs text-muted">
              {[detail && capitalise(detail), formatMoment(at)].filter(Boolean).join(" · ")}
            </p>
          </li>
        ))}
      </ol>
      <More query={{}} cursor={nextCursor} />
    </>
  );
}
