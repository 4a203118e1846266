import { formatNumber } from "./format-number";

export const LIST_LEVELS = 9;
/** In characters. Word allows fewer, and each item repeats it. */
const LONGEST_PATTERN = 100;

export type ListLevel = {
  /** One of Word's names, such as "decimal", "lowerLetter" or "bullet". */
  readonly scheme: string;
  /** What is shown, in which "%1" is the number of the outermost level. */
  readonly pattern: string;
  readonly start: number;
  /** How many of the outermost levels make it start again. All those above it do, unless this says otherwise. */
  readonly restartedBy?: number;
  /** It shows every level in digits, as "1.1" under "Article I". */
  readonly isLegal?: boolean;
};

/** A list as paragraphs refer to it. Lists that go on from one another share their `counts`. */
export type List = {
  readonly levels: readonly (ListLevel | undefined)[];
  /** The last number at each level. */
  readonly counts: (number | undefined)[];
  /** Where levels start again when this list first uses them. */
  readonly restarts: Map<number, number>;
};

/** Counts one more item of a list, and gives its number or bullet as shown. */
export function countItem({ levels, counts, restarts }: List, depth: number): string {
  const own = levels[depth];
  if (!own) return "•";
  for (let at = 0; at < LIST_LEVELS; at++) {
    const { start = 1, restartedBy = at } = levels[at] ?? {};
    const last = counts[at];
    if (at < depth) counts[at] = last ?? start;
    else if (at === depth) counts[at] = restarts.get(at) ?? (last === undefined ? start : last + 1);
    else if (depth < restartedBy) counts[at] = undefined;
  }
  restarts.delete(depth);
  const pattern = own.pattern.slice(0, LONGEST_PATTERN);
  if (own.scheme === "bullet") return /^[^\p{L}\d]+$/u.test(pattern) ? pattern : "•";
  return pattern.replace(/%([1-9])/g, (_, place: string) => {
    const [count, scheme = "decimal"] = [counts[Number(place) - 1], levels[Number(place) - 1]?.scheme];
    if (count === undefined || scheme === "bullet") return "";
    return formatNumber(count, own.isLegal && scheme !== "decimalZero" ? "decimal" : scheme);
  });
}
