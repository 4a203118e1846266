import { quoteOf } from "@/lib/truth/describe-claim";
import type { SettledClaim } from "@/lib/truth/load-settled";
import type { Ground } from "./check-sentence";

/** Of a claim that many sources repeat, a verifier sees the first pieces of evidence and the latest. */
const QUOTES = { first: 3, latest: 2 };

export function toGround(claim: SettledClaim, sides?: readonly string[]): Ground & { readonly claim: SettledClaim } {
  const { id, kind, status, progress, validTo, wording, evidence } = claim;
  const ended = `${progress ?? "replaced"}${validTo ? ` by ${validTo}` : ""}`;
  const pieces = [...evidence.slice(0, QUOTES.first), ...evidence.slice(QUOTES.first).slice(-QUOTES.latest)];
  return {
    key: id,
    claim,
    text: [wording.text, wording.rationale, wording.due, ...(wording.items ?? [])].filter(Boolean).join(" "),
    value: kind === "action" ? undefined : wording.value,
    state: status === "superseded" ? ended : status === "disputed" ? "disputed" : undefined,
    isPast: status === "superseded",
    sides: status === "disputed" ? sides : undefined,
    personIds: evidence.flatMap(({ personIds }) => personIds),
    quotes: pieces.map((piece) => ({
      words: quoteOf(piece),
      date: piece.date,
      under: piece.wording.under ?? piece.wording.section ?? "",
    })),
  };
}
