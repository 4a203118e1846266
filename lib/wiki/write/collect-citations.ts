import type { SettledClaim } from "@/lib/truth/load-settled";
import { type Citation, type Section, statementsOf } from "../content";

/** A claim that many sources repeat cites the first of them and the latest few. */
const MAX_CITATIONS = 4;

export function collectCitations(sections: Section[], claims: readonly SettledClaim[]): Record<string, Citation[]> {
  const cited = new Set(statementsOf({ sections }).flatMap(({ claimIds }) => claimIds));
  const entries = claims
    .filter(({ id }) => cited.has(id))
    .map(({ id, evidence: [first, ...later] }): [string, Citation[]] => [
      id,
      [first, ...later.slice(1 - MAX_CITATIONS)].map(({ sourceId, sourceName, start, end, quote, date, wording }) => {
        const { excerpt, speaker, place } = wording;
        return { sourceId, sourceName, start, end, quote, date, excerpt, speaker, place };
      }),
    ]);
  return Object.fromEntries(entries);
}
