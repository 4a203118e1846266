import type { ReactNode } from "react";
import { capitalise, countOf, formatEstimate } from "@/lib/base/format";
import type { SourceDetail } from "@/lib/sources/get-source-detail";
import type { LifecycleStage } from "@/lib/sources/log-steps";
import { STAGE_LOOK } from "../sources/source-row";
import { Fold } from "../ui/fold";

const NAMES: Partial<Record<LifecycleStage, string>> = { nodes: "Structure" };
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" });

export function Lifecycle({ source: { lifecycle, plan, usage, retryable } }: { source: SourceDetail }): ReactNode {
  const used = usage.inputTokens + usage.outputTokens;
  const cost = [plan?.tokens && `estimate ${formatEstimate(plan)}`, used && `reading took ${countOf(used, "token")}`];
  return (
    <Fold title="Stages" aside={capitalise(cost.filter(Boolean).join(" · "))} open={retryable}>
      <ol aria-label="Lifecycle" className="grid gap-2">
        {lifecycle.map(({ name, status, attempts }) => {
          const [Icon, look] = STAGE_LOOK[status];
          const label = NAMES[name] ?? capitalise(name);
          return (
            <li
              key={name}
              aria-label={`${label}: ${status}`}
              className="grid grid-cols-[6.5rem_minmax(0,1fr)] items-start gap-3"
            >
              <span className={`flex items-center gap-1.5 ${look}`}>
                <Icon size={13} /> {label}
              </span>
              <div className="grid gap-1">
                {attempts.map(({ at, outcome, detail }, index) => (
                  <p key={index} className="flex flex-wrap items-baseline justify-between gap-x-3">
                    <span className={outcome === "done" ? "min-w-0" : "min-w-0 text-danger"}>
                      {[outcome !== "done" || !detail ? capitalise(outcome) : null, detail].filter(Boolean).join(": ")}
                    </span>
                    <time dateTime={at.toISOString()} className="text-xs text-muted tabular-nums">
                      {MOMENT.format(at)} UTC
                    </time>
                  </p>
                ))}
              </div>
            </li>
          );
        })}
      </ol>
    </Fold>
  );
}
