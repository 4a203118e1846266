import { readFileSync } from "node:fs";
import { wordsOf } from "@/lib/base/words";
import { type Note, settleNotes } from "./settle-notes";

export type Pair = {
  kind: "update" | "non-update";
  earlier: string;
  later: string;
  oldValue: string;
  newValue: string;
};
/** The part of a claim that scoring reads. The claims API has this shape too. */
export type Scored = { text: string; status: string; items?: string[] | null; evidence: { sourceId: string }[] };
export type Result = "retired" | "stale" | "unread" | "kept" | "false retirement" | "false dispute";

export function listPairs(set: "tuning" | "held-out"): Pair[] {
  return JSON.parse(readFileSync(new URL(`../evals/data/updates-${set}.json`, import.meta.url), "utf8"));
}

export function notesOf({ earlier, later }: Pair): [Note, Note] {
  return [
    ["2024-02-05.md", earlier],
    ["2024-03-05.md", later],
  ];
}

/** A disputed old value counts as stale: it has not been retired. So does one that no claim has, as `unread`. */
export function scorePair(pair: Pair, claims: readonly Scored[], earlierId: string): Result {
  const earlier = claims.filter(({ evidence }) => evidence.some(({ sourceId }) => sourceId === earlierId));
  const has = (status: string, some: readonly Scored[]) => some.some((claim) => claim.status === status);
  if (pair.kind === "non-update")
    return has("superseded", earlier) ? "false retirement" : has("disputed", earlier) ? "false dispute" : "kept";
  const spaced = (text: string) => ` ${wordsOf(text).join(" ")} `;
  const old = earlier.filter(({ text, items }) =>
    spaced([text, ...(items ?? [])].join(" ")).includes(spaced(pair.oldValue)),
  );
  if (old.length === 0) return "unread";
  return old.every(({ status }) => status === "superseded") ? "retired" : "stale";
}

export function summarise(results: readonly Result[]): string {
  const count = (...kinds: Result[]) => results.filter((result) => kinds.includes(result)).length;
  const share = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
  const [updates, others] = [count("retired", "stale", "unread"), count("kept", "false retirement", "false dispute")];
  return [
    `stale as current ${share(count("stale", "unread"), updates)}, of which ${count("unread")} gave no claim`,
    `false retirements ${share(count("false retirement"), others)}`,
    `false disputes ${share(count("false dispute"), others)}`,
  ].join("; ");
}

export async function scoreExtractive(pair: Pair): Promise<Result> {
  const notes = notesOf(pair);
  const claims = await settleNotes(notes);
  return scorePair(
    pair,
    claims.map((claim) => ({ ...claim, items: claim.wording.items })),
    notes[0][0],
  );
}
