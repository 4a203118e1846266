import { unique } from "@/lib/base/collections";
import type { RecordName } from "@/lib/claims/wording";
import type { Ending, Statement } from "../statements";

/** Two folders may each have a record 4. */
function isSameRecord(a: RecordName | undefined, b: RecordName | undefined): boolean {
  if (
    !a ||
    !b ||
    (a.folder !== undefined && b.folder !== undefined && a.folder !== b.folder && a.folder !== "." && b.folder !== ".")
  )
    return false;
  const numbers = [a, b].map(({ keys }) => keys.find((key) => key.startsWith("#")));
  return numbers[0] && numbers[1] ? numbers[0] === numbers[1] : a.keys.some((key) => b.keys.includes(key));
}

/**
 * What has become of the record that a statement is part of. Each link leads to the newer record's first decision,
 * or to the words that announce it while that record is not in the space. `all` is not cut off at `asOf`.
 */
export function followRecord(
  statement: Statement,
  all: readonly Statement[],
  asOf?: string,
): { ending?: Ending; amendedBy: string[] } {
  const { record } = statement.wording;
  const links = record ? all.filter(({ wording }) => isSameRecord(wording.link?.older, record)) : [];
  const effects = links.flatMap((announcement) => {
    const { link } = announcement.wording;
    const [successor] = all
      .filter(({ wording, sourceId }) => sourceId !== statement.sourceId && isSameRecord(link?.newer, wording.record))
      .sort(
        (a, b) =>
          Number(b.claim.kind === "decision") - Number(a.claim.kind === "decision") ||
          Number(b.wording.record?.decides) - Number(a.wording.record?.decides) ||
          a.start - b.start,
      );
    const isOwnWord = announcement.sourceId === statement.sourceId;
    // A record does not replace itself, though it may share its title with the one that it does replace.
    if (isOwnWord && isSameRecord(link?.newer, record)) return [];
    // A status is changed without changing the record's date.
    const day = successor?.at ?? (isOwnWord ? null : announcement.at);
    const on = day && day >= (statement.at ?? "") ? day : null;
    const by = (successor ?? announcement).claim.id;
    return by === statement.claim.id || (asOf && on && on > asOf)
      ? []
      : [{ effect: link?.effect, by, on, isKnown: successor !== undefined }];
  });
  const [found] = effects
    .filter(({ effect }) => effect === "supersedes")
    .sort((a, b) => Number(b.isKnown) - Number(a.isKnown));
  const amendments = record?.decides ? effects.filter(({ effect }) => effect === "amends") : [];
  return { ending: found && { by: found.by, on: found.on }, amendedBy: unique(amendments.map(({ by }) => by)) };
}
