"use client";

import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { capitalise, countOf } from "@/lib/base/format";
import type { PredicateView } from "@/lib/truth/predicate-settings";
import { Choice, Problem } from "../ui/field";
import { Link } from "../ui/link";
import { useCommand } from "../ui/use-command";

const HOLDS = { true: "One value", false: "Many values" };
const POLICIES = { authority: "Higher authority", recency: "Latest date", evidence: "More sources", both: "Keep both" };

type Props = { spaceId: string; predicate: PredicateView; others: string[]; canRule: boolean };

export function PredicateRow({
  spaceId,
  predicate: { name, claims, holdsOne, policy, sameAs },
  others,
  canRule,
}: Props): ReactNode {
  const { problem, run } = useCommand();
  const change = (fields: object): unknown => run("PATCH", `${addressOf.api(spaceId)}/predicates`, { name, ...fields });
  const isFixed = !canRule || sameAs !== null;
  const names = Object.fromEntries([
    ["", "Nothing else"],
    ...[...(sameAs ? [sameAs] : []), ...others].filter((other) => other !== name).map((other) => [other, other]),
  ]);
  return (
    <li aria-label={name} className="grid gap-3 py-4 sm:grid-cols-3">
      <p className="font-medium sm:col-span-3">
        {capitalise(name)}{" "}
        <Link
          href={`${addressOf.claims(spaceId)}?predicate=${encodeURIComponent(sameAs ?? name)}`}
          className="link-in-text ms-1 text-sm font-normal"
        >
          {countOf(claims, "claim")}
        </Link>
      </p>
      <Choice
        key={`${holdsOne}`}
        label="Holds"
        options={HOLDS}
        defaultValue={`${holdsOne}`}
        disabled={isFixed}
        onChange={({ target }) => change({ holdsOne: target.value === "true" })}
      />
      <Choice
        key={policy}
        label="A dispute goes to"
        options={POLICIES}
        defaultValue={policy}
        disabled={isFixed || !holdsOne}
        onChange={({ target }) => change({ policy: target.value })}
      />
      <Choice
        label="Same as"
        options={names}
        defaultValue={sameAs ?? ""}
        disabled={!canRule}
        onChange={({ target }) => change({ sameAs: target.value || null })}
      />
      {problem && <Problem>{problem}</Problem>}
    </li>
  );
}
