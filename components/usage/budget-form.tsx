"use client";

import type { FormEvent, ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { Spending } from "@/lib/sources/budget/get-spending";
import { Button } from "../ui/button";
import { Field, Problem } from "../ui/field";
import { useCommand } from "../ui/use-command";

type Props = Pick<Spending, "currency" | "dailyTokens" | "dailyCost"> & { spaceId: string };

export function BudgetForm({ spaceId, currency, dailyTokens, dailyCost }: Props): ReactNode {
  const { busy, problem, run } = useCommand();
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const limits = [...new FormData(event.currentTarget)].map(([name, value]) => [
      name,
      value === "" ? null : Number(value),
    ]);
    run("PUT", `${addressOf.api(spaceId)}/budget`, Object.fromEntries(limits));
  };
  return (
    <form onSubmit={submit} className="mt-5 flex flex-wrap items-end gap-3">
      <Field
        label="Tokens a day"
        name="dailyTokens"
        type="number"
        min={0}
        placeholder="No limit"
        defaultValue={dailyTokens ?? ""}
      />
      {currency && (
        <Field
          label={`${currency} a day`}
          name="dailyCost"
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          defaultValue={dailyCost ?? ""}
        />
      )}
      <Button type="submit" disabled={busy}>
        Set budget
      </Button>
      {problem && <Problem>{problem}</Problem>}
    </form>
  );
}
