import { hashId } from "@/lib/base/ids";
import { wordsOf } from "@/lib/base/words";
import type { ClaimKind } from "./candidate";
import type { Task } from "./wording";

type Slotted = {
  readonly kind: ClaimKind;
  readonly subjectId: string;
  /** Null unless the claim gives it a value. */
  readonly predicate: string | null;
  readonly task?: Task;
};

/** "Bo" in one meeting is "Bo Lind" in the next. Settling tells apart two people of one first name. */
export const ownerKey = (owner: string | undefined): string => wordsOf(owner ?? "")[0] ?? "";

/** Claims with equal slots compete. An action's slot leaves out its subject, since it may come up under any heading. */
export function findSlot({ kind, subjectId, predicate, task }: Slotted): string | null {
  if (kind === "action" && task)
    return hashId(kind, ownerKey(task.owner), task.verb, task.words.toSorted(), task.within);
  if (kind === "decision") return hashId(subjectId, kind);
  return predicate ? hashId(subjectId, "predicate", predicate) : null;
}
