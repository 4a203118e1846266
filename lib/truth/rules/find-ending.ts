import { compareValues, hasValue, partsOf } from "@/lib/claims/values/compare-values";
import { isLater, type Statement } from "../statements";
import { followOtherThings } from "./compare-words";
import { overrules } from "./match-decisions";
import { namesOldValue, replacesValue } from "./match-topics";

/** How a statement stands to the one being settled. */
export type Footing = { readonly inSlot: boolean; readonly holdsOne: boolean };

/** Whether two statements of one slot give values that cannot both hold. */
export function diverge(a: Statement, b: Statement): boolean {
  const [left, right] = [a.wording.valueKey, b.wording.valueKey];
  if (a.claim.id === b.claim.id || followOtherThings(a.wording.topic, b.wording.topic)) return false;
  const likeness = left && right ? compareValues(left, right) : "differs";
  const types = [partsOf(left), partsOf(right)].map((parts) => parts[0]?.type ?? "");
  // "Next spring" and "Friday" rival "1 May", though they cannot be compared with it.
  const isRival =
    types[0] !== types[1] && (types.includes("name") || types.every((type) => /^(?:date|day)$/.test(type)));
  return likeness === "differs" || (likeness === "apart" && isRival && !fallsOn(left, right) && !fallsOn(right, left));
}

function fallsOn(date: string | undefined, day: string | undefined): boolean {
  const weekday = new Date(partsOf(date)[0]?.size.replace("~", "") ?? "").getUTCDay();
  return day === `day=${["sun", "mon", "tue", "wed", "thu", "fri", "sat"][weekday]}`;
}

/** Whether `later` puts an end to `earlier`. */
export function ends(later: Statement, earlier: Statement, footing: Footing): boolean {
  if (later.claim.id === earlier.claim.id || isLater(earlier, later)) return false;
  if (overrules(later, earlier, "replaces", footing.inSlot)) return true;
  return follows(later, earlier) && contradicts(later, earlier, footing);
}

function contradicts(later: Statement, earlier: Statement, { inSlot, holdsOne }: Footing): boolean {
  const [next, last] = [later.wording.topic, earlier.wording.topic];
  const isValued = earlier.wording.valueKey !== undefined;
  if (inSlot && isValued && holdsOne) return diverge(later, earlier);
  if (inSlot && isValued && hasValue(earlier.wording.valueKey, next?.was)) return diverge(later, earlier);
  return next !== undefined && last !== undefined && replacesValue(next, last, isValued ? holdsOne : last.one === true);
}

/** Where dates do not order two statements, words of change may. An undated one never overrules a dated one. */
function follows(later: Statement, earlier: Statement): boolean {
  if (isLater(later, earlier)) return true;
  const [next, last] = [later.wording.topic, earlier.wording.topic];
  if (!next?.change || !last || (later.at === null && earlier.at !== null)) return false;
  if (namesOldValue(next, last) || hasValue(earlier.wording.valueKey, next.was)) return !hasValue(next.value, last.was);
  return (
    later.at === earlier.at &&
    !last.change &&
    (later.sourceId !== earlier.sourceId || (later.start > earlier.start && next.words.join() === last.words.join()))
  );
}
