import { abridge, formatDay } from "@/lib/base/format";
import { noteDays } from "@/lib/claims/gloss-days";
import type { SettledClaim } from "@/lib/truth/load-settled";
import { type Aside, type Block, columnsOf, kindOfLine, type Statement } from "../../content";
import { datedStatement, progressOf } from "../statements";
import type { Fates } from "./load-fates";
import type { Piece } from "./load-pieces";

/** A longer block goes on in another, so that a page can be cut between them. */
const MAX_STATEMENTS = 120;
const MAX_ASIDE = 280;

/** Passages of one source as it sets them out, each followed by what has been said of it since. */
export function setPassages(pieces: readonly Piece[], fates: Fates, unnamed?: string): Block[] {
  const blocks: Block[] = [];
  let speaking = unnamed;
  for (const [position, piece] of pieces.entries()) {
    const { claimId, sourceId, start, wording } = piece;
    const claim = fates.claims.get(claimId);
    const { lines } = wording.passage;
    for (const [at, { text = wording.excerpt, speaker, cells, links, ...layout }] of lines.entries()) {
      const [kind, open] = [kindOfLine({ cells, ...layout }), blocks.at(-1)];
      const isRunOn = kind === "outline" || kind === "table" || layout.opens !== "block";
      const joins =
        open?.kind === kind &&
        isRunOn &&
        columnsOf(open.statements[0]?.cells) === columnsOf(cells) &&
        open.statements.length < MAX_STATEMENTS;
      const block = joins ? open : { kind, statements: [] };
      if (!joins) blocks.push(block);
      const isFigure = layout.code || (layout.picture && !speaker);
      const label = speaker !== speaking && !isFigure ? speaker : undefined;
      if (!isFigure) speaking = speaker;
      const corrected = claim?.correctedItems?.find((item) => item.at === at)?.claim;
      const superseded = (claim?.status === "superseded" && !claim.progress) || Boolean(corrected) || undefined;
      const isLast = at === lines.length - 1;
      const isTold = claim && isLast && !isToldNext(claim, pieces[position + 1], fates);
      const note = (isTold ? noteOn(claim, piece) : undefined) ?? (isLast ? noteDays(wording) : undefined);
      block.statements.push({
        text,
        claimIds: [claimId],
        from: { sourceId, start },
        layout,
        label,
        cells,
        links,
        superseded,
        note,
      });
      if (claim && corrected) block.statements.push(toAside(claim, corrected, fates, { kind: "now", word: "Now" }));
      if (isTold) block.statements.push(...listAsides(claim, fates));
    }
  }
  return blocks;
}

/** A passage that ended as a whole, as a decision record does, says so once, at its end. */
function isToldNext(claim: SettledClaim, next: Piece | undefined, fates: Fates): boolean {
  const other = fates.claims.get(next?.claimId ?? "");
  const fateOf = ({ status, supersededBy, amendedBy }: SettledClaim): string =>
    `${status} ${supersededBy} ${amendedBy}`;
  return claim.wording.record !== undefined && other?.wording.record !== undefined && fateOf(claim) === fateOf(other);
}

function noteOn(claim: SettledClaim, { wording }: Piece): string | undefined {
  if (claim.status === "disputed") return "Disputed";
  const hasMovedOn = claim.kind === "action" && progressOf(claim) !== wording.value;
  return claim.status === "superseded" || hasMovedOn ? datedStatement(claim).note : undefined;
}

type Telling = Pick<Aside, "kind" | "isFaint"> & { readonly word: string };

function toAside(claim: SettledClaim, other: SettledClaim, fates: Fates, { kind, word, isFaint }: Telling): Statement {
  // The words that a correction replaces are right above it.
  const { wording } = other;
  const { text, label } = datedStatement(
    wording.inPlaceOf ? { ...other, wording: { ...wording, text: wording.excerpt } } : other,
  );
  const day = other.evidence.findLast(({ date }) => date)?.date ?? null;
  return {
    // A correction is nowhere else to be read in full.
    text: abridge(label ? `${label}: ${text}` : text, other.wording.corrects ? Infinity : MAX_ASIDE),
    claimIds: [other.id],
    label: `${word}, ${formatDay(day)}`,
    aside: { kind, earlierId: claim.id, closes: claim.kind === "action" || undefined, isFaint },
    successorId: fates.homeOf(other.id),
  };
}

function listAsides(claim: SettledClaim, fates: Fates): Statement[] {
  const aside = (other: SettledClaim, telling: Telling): Statement => toAside(claim, other, fates, telling);
  const current = claim.status === "superseded" && !claim.progress ? fates.currentOf(claim) : undefined;
  const amendments = (claim.amendedBy ?? [])
    .flatMap((id) => fates.claims.get(id) ?? [])
    .filter(({ id, status }) => status !== "superseded" && !claim.correctedItems?.some((item) => item.claim.id === id));
  return [
    ...(current ? [aside(current, { kind: "now", word: current.status === "disputed" ? "Disputed" : "Now" })] : []),
    ...amendments.map((other) => aside(other, { kind: "now", word: "Amended" })),
    ...fates
      .laterOf(claim.id)
      .map(({ claim: other, isClose }) =>
        aside(other, { kind: "later", word: "Later", isFaint: !isClose || undefined }),
      ),
  ];
}
