import type { ReactNode } from "react";
import type { Overview } from "@/lib/access/administer";
import { capitalise, countOf, formatMoment, formatMoney } from "@/lib/base/format";
import { CommandButton } from "../ui/command-button";
import { Section } from "../ui/section";

function describeBreaker({ state, reason, failures, retryAt }: Overview["breaker"], model: string): string {
  if (state === "closed")
    return `Closed: calls to ${model} go through.${failures > 0 ? ` The last ${countOf(failures, "call")} failed.` : ""}`;
  const next =
    state === "open" && retryAt ? `One call will be tried at ${formatMoment(retryAt)}.` : "One call is being tried.";
  return `Open: model work is paused. ${reason ?? ""} ${next}`;
}

type Props = { overview: Overview; model: string | null; currency: string };

export function OverviewPage({ overview: { usage, breaker, queue, failed }, model, currency }: Props): ReactNode {
  const { users, spaces, sources, tokens, cost } = usage;
  const figures = {
    Users: users,
    Spaces: spaces,
    Sources: sources,
    [`Tokens in 30 days${cost > 0 ? `, ${formatMoney(cost, currency)}` : ""}`]: tokens,
  };
  return (
    <>
      <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name} className="rounded-lg border border-rule px-4 py-3">
            <dt className="text-sm text-muted">{name}</dt>
            <dd className="font-serif text-2xl font-semibold tabular-nums">{figure.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <Section title="Circuit breaker">
        <p className={`text-sm ${breaker.state === "closed" ? "text-muted" : "text-danger"}`}>
          {model ? describeBreaker(breaker, model) : "No model is configured, so there is nothing for it to guard."}
        </p>
      </Section>
      <Section title="Queue" about={queue.length === 0 && "Nothing is waiting."}>
        <ul className="rows empty:hidden">
          {queue.map(({ kind, status, count, oldestAt }) => (
            <li key={`${kind} ${status}`} className="flex flex-wrap justify-between gap-x-4 py-2.5">
              <span>
                <span className="font-medium">{capitalise(kind)}</span>: {count.toLocaleString("en")} {status}
              </span>
              <span className="text-muted">since {formatMoment(oldestAt)}</span>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Failed work" about={failed.length === 0 && "None has run out of attempts."}>
        <ul className="rows empty:hidden">
          {failed.map(({ id, kind, reason, updatedAt }) => (
            <li key={id} className="flex flex-wrap items-center gap-2 py-3">
              <div className="min-w-0 grow basis-48">
                {reason}
                <p className="mt-0.5 text-xs text-muted">
                  {capitalise(kind)} · {formatMoment(updatedAt)} · {id}
                </p>
              </div>
              <CommandButton url="/api/v1/admin/retries" body={{ id }}>
                Retry
              </CommandButton>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}
