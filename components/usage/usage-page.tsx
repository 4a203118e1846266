import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { capitalise, countOf, formatDay, formatMoney } from "@/lib/base/format";
import type { Spending, Spent } from "@/lib/sources/budget/get-spending";
import { Column } from "../shell/column";
import { Link } from "../ui/link";
import { PageHeading } from "../ui/page-heading";
import { BudgetForm } from "./budget-form";

type Props = { spaceId: string; spending: Spending; canSetBudget: boolean; model: string | null };

export function UsagePage({ spaceId, spending, canSetBudget, model }: Props): ReactNode {
  const { currency, budgets, byDay, byStage, bySource, dailyTokens, dailyCost } = spending;
  const table = <T extends Spent>(title: string, rows: T[], nameOf: (row: T) => ReactNode): ReactNode =>
    rows.length > 0 && (
      <table className="mt-10 w-full table-fixed text-sm tabular-nums [&_:is(td,th)]:border-b [&_:is(td,th)]:border-rule [&_:is(td,th)]:py-1.5">
        <thead>
          <tr className="text-end text-muted [&>th]:font-normal">
            <th className="w-1/3 text-start sm:w-1/2">
              <span className="font-semibold text-ink">{title}</span>
            </th>
            {["Calls", "Tokens in", "Tokens out", ...(currency ? ["Cost"] : [])].map((name) => (
              <th key={name} className="text-end">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="text-end">
              <td className="truncate text-start">{nameOf(row)}</td>
              {[row.calls, row.inputTokens, row.outputTokens].map((count, column) => (
                <td key={column}>{count.toLocaleString("en")}</td>
              ))}
              {currency && <td>{formatMoney(row.cost, currency)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    );
  return (
    <Column>
      <PageHeading title="Usage">
        {model
          ? `What ${model} has cost this space. Days are in UTC.`
          : "No model is configured, so compiling costs nothing."}
      </PageHeading>
      <h2 className="font-semibold">Daily budget</h2>
      <p className="mt-1 text-sm leading-relaxed text-muted">
        {budgets.length === 0 && "There is none. "}A source that would pass a budget is only searchable until there is
        room, and is then compiled.
      </p>
      {budgets.map(({ scope, unit, limit, taken }) => {
        const size = (amount: number): string =>
          unit === "tokens" ? countOf(amount, "token") : formatMoney(amount, currency ?? "");
        return (
          <div key={scope + unit} className="mt-4 text-sm">
            <p className="flex flex-wrap justify-between gap-x-4">
              <span className="font-medium">{scope === "space" ? "This space" : "All your spaces"}</span>
              <span className="text-muted">
                {size(taken)} of {size(limit)} used or reserved
              </span>
            </p>
            <div className="mt-1.5 h-1 rounded-full bg-rule">
              <div
                className="h-full rounded-full bg-accent"
                style={{ width: `${Math.min(100, (100 * taken) / (limit || 1))}%` }}
              />
            </div>
          </div>
        );
      })}
      {canSetBudget && (
        <BudgetForm spaceId={spaceId} currency={currency} dailyTokens={dailyTokens} dailyCost={dailyCost} />
      )}
      {table("By stage", byStage, ({ name }) => capitalise(name))}
      {table("By day", byDay, ({ name }) => formatDay(name))}
      {table("Reading, by source", bySource, ({ id, name }) => (
        <Link href={addressOf.source(spaceId, id)} className="link">
          {name}
        </Link>
      ))}
    </Column>
  );
}
