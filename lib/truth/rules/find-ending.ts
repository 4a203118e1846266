import { compareValues, partsOf } from "@/lib/claims/values/compare-values";
import { compareMessages, isLater, type Statement } from "../statements";

/** Whether two statements of one slot give values that cannot both hold. */
export function diverge(a: Statement, b: Statement): boolean {
  const [left, right] = [a.wording.valueKey, b.wording.valueKey];
  if (a.claim.id === b.claim.id || !left || !right || meanTwoThings(a, b)) return false;
  const likeness = compareValues(left, right);
  const types = [partsOf(left), partsOf(right)].map((parts) => parts[0]?.type ?? "");
  // "Next spring" and "Friday" rival "1 May", though they cannot be compared with it.
  const isRival =
    types[0] !== types[1] && (types.includes("name") || types.every((type) => /^(?:date|day)$/.test(type)));
  return likeness === "differs" || (likeness === "apart" && isRival && !fallsOn(left, right) && !fallsOn(right, left));
}

/** One author who gives two values at once means two things, unless one is a change. So do two references that each have their own. */
function meanTwoThings(one: Statement, other: Statement): boolean {
  const [a, b] = [one.wording, other.wording];
  if (a.changes || b.changes || a.byModel || b.byModel) return false;
  const isOneAuthor = one.sourceId === other.sourceId && a.speaker === b.speaker && compareMessages(one, other) === 0;
  return isOneAuthor || (a.within !== undefined && b.within !== undefined && a.within !== b.within);
}

function fallsOn(date: string, day: string): boolean {
  const weekday = new Date(partsOf(date)[0]?.size.replace("~", "") ?? "").getUTCDay();
  return day === `day=${["sun", "mon", "tue", "wed", "thu", "fri", "sat"][weekday]}`;
}

/** Whether `later` puts an end to `earlier`. Where dates do not order them, words of change may, unless they are undated. */
export function ends(later: Statement, earlier: Statement): boolean {
  const isSaidToChange = later.wording.changes && !earlier.wording.changes && (earlier.at ?? later.at) === later.at;
  return Boolean(isLater(later, earlier) || (isSaidToChange && !isLater(earlier, later))) && diverge(later, earlier);
}
