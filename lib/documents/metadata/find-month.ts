import { withoutAccents } from "@/lib/base/words";

/** `isDotted` says that its language writes a day as "3.". */
type MonthName = {
  readonly key: string;
  readonly month: number;
  readonly isDotted: boolean;
  readonly isShort: boolean;
};

const LOCALES =
  "af ar bg ca cs cy da de de-AT el es et fi fr ga he hi hr hu id is it lt lv ms nb nl pl pt ro ru sk sl sr sr-Latn sv sw tr uk";

let names: MonthName[] | undefined;

/**
 * The month, from 1, that a word names in some language. Null where languages disagree and the day's dot does not
 * settle it: "3 listopada" is Polish and in November, and "3. listopada" is Croatian and in October.
 */
export function findMonth(word: string, isDotted: boolean): number | null {
  names ??= LOCALES.split(" ").flatMap(listNames);
  const own = keyOf(word.replace(/\.$/, ""));
  const exact = names.filter(({ key }) => key === own);
  // People shorten a name in more ways than the standard does.
  const all = exact.length === 0 && word.endsWith(".") ? names.filter(({ key }) => key.startsWith(own)) : exact;
  const fitting = all.filter((name) => name.isDotted === isDotted);
  // Short forms are also words: "15 Pro 2023" is no Czech date.
  const [first, ...others] = fitting.length > 0 ? fitting : all.filter(({ isShort }) => !isShort);
  return first && others.every(({ month }) => month === first.month) ? first.month : null;
}

const keyOf = (word: string): string => withoutAccents(word.toLowerCase()).replace(/^d['’]/, "");

/** Many languages decline a month's name after a day, so both forms are listed. */
function listNames(locale: string): MonthName[] {
  const formatOf = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { ...options, calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" });
  const isDotted = formatOf({ day: "numeric", month: "long" }).format(0).includes("1.");
  return (["long", "short"] as const).flatMap((length) =>
    [formatOf({ month: length }), formatOf({ month: length, day: "numeric" })].flatMap((format) =>
      Array.from({ length: 12 }, (_, index) => format.format(Date.UTC(2001, index))).flatMap((written, index) =>
        (written.match(/[\p{L}\p{M}'’]{3,}/gu) ?? []).map((word) => ({
          key: keyOf(word),
          month: index + 1,
          isDotted,
          isShort: length === "short",
        })),
      ),
    ),
  );
}
