import { groupBy, unique } from "@/lib/base/collections";
import { wordsOf } from "@/lib/base/words";

/** A piece of evidence, placed in the text that its source has now. */
export type Placed = { readonly claimId: string; readonly start: number; readonly end: number; readonly text: string };

/** 0 for the best match, 1 for another on the same words, 2 for one that is only the nearest in the source. */
export type Succession = { readonly oldId: string; readonly newId: string; readonly rank: number };

const BUCKET = 500;

const bucketsOf = ({ start, end }: Placed): number[] =>
  Array.from(
    { length: Math.floor(end / BUCKET) - Math.floor(start / BUCKET) + 1 },
    (_, at) => Math.floor(start / BUCKET) + at,
  );

function likeness(a: Placed, b: Placed): number {
  const [left, right] = [new Set(wordsOf(a.text)), new Set(wordsOf(b.text))];
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared / (left.size + right.size - shared || 1);
}

/** A function that gives the pieces which share words of the text with one, the most alike in wording first. */
function overlapFinder(pieces: readonly Placed[]): (piece: Placed) => Placed[] {
  const index = groupBy(
    pieces.flatMap((piece) => bucketsOf(piece).map((bucket) => ({ bucket, piece }))),
    ({ bucket }) => bucket,
  );
  return (piece) =>
    unique(bucketsOf(piece).flatMap((bucket) => (index.get(bucket) ?? []).map((entry) => entry.piece)))
      .filter(({ start, end }) => start < piece.end && piece.start < end)
      .sort((a, b) => likeness(b, piece) - likeness(a, piece));
}

/** Which claims of a source's new reading stand where those that are gone stood. The spans decide, and wording breaks ties. */
export function findSuccessors(before: readonly Placed[], after: readonly Placed[]): Succession[] {
  const kept = new Set(after.map(({ claimId }) => claimId));
  const [findNew, findOld] = [overlapFinder(after), overlapFinder(before)];
  const inOrder = after.toSorted((a, b) => a.start - b.start);
  const gone = groupBy(
    before.filter(({ claimId }) => !kept.has(claimId)),
    ({ claimId }) => claimId,
  );
  return [...gone].flatMap(([oldId, pieces]): Succession[] => {
    const [best, ...others] = pieces.flatMap(findNew);
    if (!best) {
      const nearest = inOrder.find(({ start }) => start >= pieces[0].start) ?? inOrder.at(-1);
      return nearest ? [{ oldId, newId: nearest.claimId, rank: 2 }] : [];
    }
    const own = others.filter((piece) => piece.claimId !== best.claimId && findOld(piece)[0]?.claimId === oldId);
    return [
      { oldId, newId: best.claimId, rank: 0 },
      ...unique(own.map(({ claimId }) => claimId)).map((newId) => ({ oldId, newId, rank: 1 })),
    ];
  });
}
