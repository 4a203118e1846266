import { compareText } from "@/lib/base/collections";
import type { Judgement } from "../judgement";
import { isLater, meanOtherDays, progressOf, type Statement } from "../statements";

const KIND_OF = { done: "completes", dropped: "drops", open: "reopens" } as const;

const isClosed = (statement: Statement): boolean => progressOf(statement) !== "open";

/** A task is done after it is set, so on one day, or with no date to go by, the word that closes it is the last. */
function overtakes(next: Statement, last: Statement): boolean {
  if (isLater(next, last) || isLater(last, next)) return isLater(next, last);
  if (isClosed(next) !== isClosed(last)) return isClosed(next);
  return (compareText(next.at ?? "", last.at ?? "") || compareText(next.claim.id, last.claim.id)) > 0;
}

/** Of all that is said of one task, the last word stands. An earlier wording of the same state folds into it. */
export function judgeAction(last: Statement, all: readonly Statement[]): Judgement[] {
  // "By Friday" in another week sets another task, though a tick beside those words still closes this one.
  const isAnother = (other: Statement): boolean => meanOtherDays(other, last) && (!isClosed(other) || isClosed(last));
  const later = all.filter((other) => other.claim.id !== last.claim.id && overtakes(other, last) && !isAnother(other));
  if (later.length === 0) return [];
  const head = later.reduce((best, other) => (overtakes(other, best) ? other : best));
  const kind = progressOf(head) === progressOf(last) ? "same" : KIND_OF[progressOf(head)];
  const reason = "It has the task's owner and words.";
  return [{ claimId: head.claim.id, kind, otherId: last.claim.id, by: "rule", on: head.at, reason }];
}
