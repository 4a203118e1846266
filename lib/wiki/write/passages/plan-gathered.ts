import { compareText, groupBy, inRuns, unique, uniqueBy } from "@/lib/base/collections";
import { formatDay } from "@/lib/base/format";
import { nameKey } from "@/lib/base/words";
import type { SettledClaim } from "@/lib/truth/load-settled";
import type { Section, Statement } from "../../content";
import { planActions } from "../plan-actions";
import { laidOut } from "../plan-sections";
import { datedStatement, factStatement, joinNotes, progressOf } from "../statements";
import type { Fates } from "./load-fates";
import type { Piece } from "./load-pieces";
import { ownDayOf, withoutRepeats } from "./plan-whole";
import { setPassages } from "./set-passages";

/** The rest of a longer list are under Decisions and Actions, and in their records. */
const MAX_LISTED = 20;

/** A subject's page: the latest word, then values, decisions and open actions, then the earlier items, newest first. */
export function planGathered(title: string, pieces: readonly Piece[], fates: Fates): Section[] {
  const shown = withoutRepeats(pieces.filter(({ isBeyond }) => !isBeyond));
  const occasions = [...groupBy(shown, (piece) => `${piece.sourceId} ${ownDayOf(piece)}`).values()].reverse();
  // What is carried over word for word from one meeting to the next is shown at its latest, unless it counts from its day.
  const [latest, ...earlier] = uniqueBy(occasions, (own) =>
    own[0].isOwn ? own : own.map(({ wording }) => [wording.excerpt, wording.anchor]).join("\n"),
  );
  const itemsOf = (heading: string, own: readonly Piece[], key: string): Section[] =>
    inRuns(own, ({ wording }) => wording.section ?? wording.passage.headings.at(-1) ?? "").map((run, at) => {
      const [{ date, pageId, isOwn, wording }] = run;
      const item = wording.section ?? wording.passage.headings.at(-1);
      const isSaid =
        !item ||
        nameKey(item) === nameKey(title) ||
        (nameKey(wording.excerpt).includes(nameKey(item)) && Boolean(wording.passage.lines[0]?.depth));
      const subheading = date ? formatDay(date) : "Date unknown";
      return {
        key: `${key}:${at}`,
        heading,
        subheading,
        minor: isSaid ? undefined : item,
        sourcePageId: isOwn ? undefined : pageId,
        blocks: setPassages(run, fates),
      };
    });
  return [
    ...itemsOf("Latest", latest ?? [], "latest"),
    ...(earlier.length > 0 || pieces.some(({ isBeyond }) => isBeyond) ? planOutcomes(title, pieces, fates) : []),
    ...earlier.flatMap((own, at) => itemsOf("History", own, `history:${at}`)),
  ];
}

function planOutcomes(title: string, pieces: readonly Piece[], fates: Fates): Section[] {
  const own = unique(pieces.toReversed().flatMap(({ claimId }) => fates.claims.get(claimId) ?? []));
  // A correction has no passage, and takes the place of the one that it corrects.
  const standing = unique(own.flatMap((claim) => (claim.overruled ? (fates.currentOf(claim) ?? []) : claim))).filter(
    ({ status }) => status === "standing",
  );
  const listed = (claims: readonly SettledClaim[]): Statement[] =>
    claims.slice(0, MAX_LISTED).map((claim) => {
      const { note, ...statement } = datedStatement(claim);
      const item = claim.wording.section;
      return {
        ...statement,
        value: undefined,
        note: joinNotes(item && nameKey(item) !== nameKey(title) && item, note),
      };
    });
  const about = new Set(pieces.flatMap(({ claimId, isAbout }) => (isAbout ? claimId : [])));
  const values = own.filter(({ id, predicate }) => predicate && about.has(id));
  const facts = unique(
    values.flatMap((claim) => (claim.status === "superseded" ? (fates.currentOf(claim) ?? []) : claim)),
  )
    .filter(({ status, predicate }) => status === "standing" && predicate)
    .sort((a, b) => compareText(a.predicate ?? "", b.predicate ?? ""))
    .map((claim) => ({ ...factStatement(claim), note: datedStatement(claim).note }));
  const open = standing.filter((claim) => claim.kind === "action" && progressOf(claim) === "open");
  return [
    ...laidOut("facts", "Key facts", "facts", facts.slice(0, MAX_LISTED)),
    ...laidOut("decisions", "Decisions", "list", listed(standing.filter(({ kind }) => kind === "decision"))),
    ...planActions(open, pieces.at(-1)?.date, listed),
  ];
}
