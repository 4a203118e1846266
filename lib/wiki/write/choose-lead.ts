import { groupBy, unique } from "@/lib/base/collections";
import { contentWords } from "@/lib/base/note-words";
import { stem } from "@/lib/base/words";
import type { SettledClaim } from "@/lib/truth/load-settled";

const LEAD_CLAIMS = 3;
const GOOD_ENOUGH = 1.5;
const LEANS = /^(?:This|That|These|Those|There|Some|One|If|When|In|At|For|As|Also)\b/;

const stemsOf = (text: string): string[] => unique(contentWords(text).map(stem));

/** A sentence that says what the subject is; failing that, the one that best introduces it. */
export function chooseLead(title: string, prose: readonly SettledClaim[]): SettledClaim[] {
  const titleWords = new Set(stemsOf(title));
  const uses = groupBy(
    prose.flatMap(({ wording }) => stemsOf(wording.text)),
    (word) => word,
  );
  const days = unique(prose.map(({ validFrom }) => validFrom ?? "")).sort();
  const score = ({ kind, wording, slot, validFrom }: SettledClaim, position: number): number => {
    const words = stemsOf(wording.text);
    const named = words.filter((word) => titleWords.has(word)).length / Math.max(Math.min(titleWords.size, 3), 1);
    const central = words.filter((word) => (uses.get(word)?.length ?? 0) > 1).length / Math.max(words.length, 8);
    return (
      3 * Number(kind === "concept" || (slot !== null && named > 0)) +
      3 * Math.min(named, 1) +
      central +
      3 * Number(position === 0 && !wording.minuted && !wording.speaker) +
      Number(words.length >= 6 && words.length <= 30) +
      // Of what minutes say, the latest is closest to how things stand.
      (wording.minuted && kind !== "concept" ? 3 / (days.length - days.indexOf(validFrom ?? "")) - 1.5 : 0) -
      Number(Boolean(wording.speaker)) -
      Number(LEANS.test(wording.text))
    );
  };
  const [best] = prose
    .map((claim, position) => ({ claim, score: score(claim, position) }))
    .filter(({ claim: { wording }, score }) => !wording.items && !wording.cells && score >= GOOD_ENOUGH)
    .sort((a, b) => b.score - a.score)
    .map(({ claim }) => claim);
  if (!best) return [];
  // What its author wrote next, before any heading, belongs to the introduction too.
  const isIntroduction = ({ wording, evidence }: SettledClaim): boolean =>
    !wording.minuted &&
    !wording.section &&
    !wording.items &&
    !wording.cells &&
    evidence[0].sourceId === best.evidence[0].sourceId;
  return [best, ...prose.slice(prose.indexOf(best) + 1, prose.indexOf(best) + LEAD_CLAIMS).filter(isIntroduction)];
}
