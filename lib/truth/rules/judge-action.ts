import { compareText } from "@/lib/base/collections";
import { wordsOf } from "@/lib/base/words";
import { isWithin } from "@/lib/claims/values/compare-values";
import type { Task } from "@/lib/claims/wording";
import type { Judgement } from "../judgement";
import { isLater, type Statement } from "../statements";

export function isSameTask(a: Task, b: Task): boolean {
  const [left, right] = [wordsOf(a.owner ?? ""), wordsOf(b.owner ?? "")];
  if (!isWithin(left, right) && !isWithin(right, left)) return false;
  if (
    a.within && b.within
      ? a.within !== b.within
      : [a, b].some(({ within, reported, words }) => within && !reported && words.length === 0)
  )
    return false;
  const shared = a.words.filter((word) => b.words.includes(word));
  const [fewer, more] = a.words.length <= b.words.length ? [a, b] : [b, a];
  // "Finished the migration" and "dropped the survey" need no verb to match; "reviewed the plan" is not "wrote" it.
  const isOneDeed = a.verb === b.verb || ((!a.verb || !b.verb) && (a.reported || b.reported || shared.length > 1));
  const isUnsigned = !a.owner !== !b.owner && !a.reported && !b.reported && !(a.verb && b.verb);
  if (!isOneDeed || (isUnsigned && shared.length < Math.min(more.words.length, 3))) return false;
  if (more.words.length === 0) return a.verb !== undefined && a.verb === b.verb;
  const rest = fewer.words.filter((word) => !shared.includes(word) && !more.verb?.startsWith(word.slice(0, 5)));
  const hasNumber = more.words.some((word) => /\d/.test(word) && !shared.includes(word));
  if (rest.length > 0) return !hasNumber && shared.length >= 5 && shared.length >= 0.8 * more.words.length;
  return shared.length > 0 && shared.length >= more.words.length / (a.owner && b.owner && shared.length > 1 ? 3 : 2);
}

/** Tasks that are only alike, and lie further apart than this, are two. */
const MAX_GAP_MS = 180 * 86_400_000;
const isNear = (a: string | null, b: string | null): boolean =>
  !a || !b || Math.abs(Date.parse(a) - Date.parse(b)) <= MAX_GAP_MS;

const isClosed = ({ wording }: Statement): boolean => wording.task?.progress !== "open";

/** A task is done after it is set, so on one day, or with no date to go by, the word that closes it is the last. */
function overtakes(next: Statement, last: Statement): boolean {
  const isReport = next.wording.task?.reported === true;
  if (isReport && (isClosed(last) || next.at === null || next.sourceId === last.sourceId)) return false;
  if (next.at !== null && last.at !== null && next.at !== last.at) return isLater(next, last);
  if (isClosed(next) !== isClosed(last)) return isClosed(next);
  return (compareText(next.at ?? "", last.at ?? "") || compareText(next.claim.id, last.claim.id)) > 0;
}

const KIND_OF = { done: "completes", dropped: "drops", open: "reopens" } as const;

/** Of all that is said of one task, the last word stands. An earlier wording of the same state folds into it. */
export function judgeAction(own: readonly Statement[], all: readonly Statement[]): Judgement[] {
  const last = own.at(-1) as Statement;
  const { task } = last.wording;
  const sources = new Set(own.map(({ sourceId }) => sourceId));
  // Two tasks that stand side by side in one source are two, however alike.
  const beside = new Set(
    all
      .filter(
        (other) =>
          sources.has(other.sourceId) &&
          other.wording.task?.progress === task?.progress &&
          other.claim.id !== last.claim.id &&
          other.wording.text !== last.wording.text,
      )
      .map(({ claim }) => claim.id),
  );
  const kin = all.filter(
    ({ claim, wording, at }) =>
      claim.id !== last.claim.id &&
      !beside.has(claim.id) &&
      task &&
      wording.task &&
      isSameTask(task, wording.task) &&
      (wording.task.words.join() === task.words.join() || isNear(at, last.at)),
  );
  const overtaking = kin.filter((other) => overtakes(other, last));
  // A report closes only the task's last wording, into which the earlier ones fold.
  const restated = overtaking.filter(({ wording }) => !wording.task?.reported);
  const later = restated.length > 0 ? restated : overtaking;
  const head =
    later.find((one) => !later.some((other) => other.claim.id !== one.claim.id && overtakes(other, one))) ??
    later.at(-1);
  const progress = head?.wording.task?.progress;
  if (!head || !progress) return [];
  const kind = progress === task?.progress ? "same" : KIND_OF[progress];
  const reason = "Its owner, verb and object are those of the task.";
  return [{ claimId: head.claim.id, kind, otherId: last.claim.id, by: "rule", on: head.at, reason }];
}
