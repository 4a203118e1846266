import { withoutNoteMarks } from "@/lib/base/scripts";
import { singular, stem, wordSet } from "@/lib/base/words";

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const SPELT = `(?:(?:${TENS.join("|")})(?:[- ](?:${SMALL.slice(1, 10).join("|")}))?|${SMALL.toReversed().join("|")})`;
const SCALES: Record<string, number> = {
  hundred: 100,
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
};
const DAY = 86_400;

/** A unit's spellings, the type of value or the base unit that it measures, and its size in the base unit. */
const UNITS: [spellings: string, base: string, size: number][] = [
  ["ms millisecond", "length", 0.001],
  ["s sec second", "length", 1],
  ["min minute", "length", 60],
  ["h hr hour", "length", 3600],
  ["d day night", "length", DAY],
  ["wk week", "length", 7 * DAY],
  ["fortnight", "length", 14 * DAY],
  ["mo month", "length", 30 * DAY],
  ["quarter", "length", 90 * DAY],
  ["yr year annum", "length", 365 * DAY],
  ["kb kib", "byte", 2 ** 10],
  ["mb mib megabyte", "byte", 2 ** 20],
  ["gb gib gigabyte", "byte", 2 ** 30],
  ["tb tib terabyte", "byte", 2 ** 40],
  ["mg milligram", "gram", 0.001],
  ["g gram", "gram", 1],
  ["kg kilo kilogram", "gram", 1e3],
  ["tonne ton", "gram", 1e6],
  ["mm", "metre", 0.001],
  ["cm", "metre", 0.01],
  ["metre meter", "metre", 1],
  ["km kilometre kilometer", "metre", 1e3],
  ["ml", "litre", 0.001],
  ["litre liter", "litre", 1],
  ["% percent pct", "percent", 1],
  ["£ gbp pound", "gbp", 1],
  ["p pence", "gbp", 0.01],
  ["$ usd dollar", "usd", 1],
  ["cent", "usd", 0.01],
  ["€ eur euro", "eur", 1],
  ["¥ jpy yen", "jpy", 1],
  ["₹ inr rupee", "inr", 1],
  ["chf franc", "chf", 1],
  ["° °c degree", "degree", 1],
];
const UNIT_OF = new Map(UNITS.flatMap(([all, base, size]) => all.split(" ").map((unit) => [unit, { base, size }])));
const PEOPLE = wordSet("people person guest attendee head participant delegate employee staff member");
const PERIODS: Record<string, string> = {
  hourly: "hour",
  daily: "day",
  nightly: "day",
  weekly: "week",
  fortnightly: "fortnight",
  biweekly: "fortnight",
  monthly: "month",
  quarterly: "quarter",
  yearly: "year",
  annually: "year",
};
const SPAN = "(?:second|minute|hour|day|night|morning|evening|week|fortnight|month|quarter|year)";

export const AMOUNT_PATTERN = [
  `(?:(?:US)?\\p{Sc}|(?:USD|EUR|GBP|CHF) ?)?[-−]?\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:[-–]\\d+(?:\\.\\d+)?)?(?: (?:hundred|thousand|million|billion))?(?: ?(?:%|per ?cent|\\p{Sc}|°[CF]?)|(?!st|nd|rd|th)[a-zA-Z]{1,4})?`,
  `(?:half an hour|an? (?:hour|week|fortnight|month|year)|(?:${SPELT}|a(?= hundred| thousand| million))(?: hundred)?(?: thousand| million)?(?: per ?cent)?)`,
].join("|");
export const FREQUENCY_PATTERN = `every (?:other |\\d+ |${SPELT} )?${SPAN}s?|each ${SPAN}|(?:once|twice|(?:\\d+|${SPELT}) times) (?:(?:an?|per|every) ${SPAN}|daily|weekly|monthly)|${Object.keys(PERIODS).join("|")}`;

const POWER_OF_TEN = /(?<![\d.])(?:(\d+(?:\.\d+)?) ?[×x] ?)?10(⁻?[⁰¹²³⁴-⁹]{1,2})/g;

function splitWords(words: string): string[] {
  const plain = withoutNoteMarks(words)
    .toLowerCase()
    .replace(POWER_OF_TEN, (_, factor = "1", power: string) =>
      Number(`${factor}e${power.normalize("NFKC").replace("−", "-")}`).toLocaleString("en", {
        useGrouping: false,
        maximumSignificantDigits: 15,
      }),
    )
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .replace(/per ?cent/, "%")
    .replace("half an", "0.5");
  return plain.replace(/^an? /, "1 ").match(/(?:(?<![\w.])[-−])?\d+(?:\.\d+)?|°[cf]?|\p{L}+[²³]?|[\p{Sc}%/]/gu) ?? [];
}

function readNumber(word: string): number | null {
  if (/\d/.test(word)) return Number(word.replace("−", "-"));
  return SMALL.includes(word) ? SMALL.indexOf(word) : TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : null;
}

/** "amount=40000 gbp /month", or "length=1209600" for a length of time in seconds. */
export function amountKey(words: string): string {
  const numbers: number[] = [];
  const units = new Set<string>();
  let [factor, isRate] = [1, false];
  for (const word of splitWords(words)) {
    const number = readNumber(word);
    const unit = UNIT_OF.get(word) ?? UNIT_OF.get(singular(PERIODS[word] ?? word));
    if (number !== null) numbers.push(number + (/\d/.test(word) ? 0 : (numbers.pop() ?? 0)));
    else if (Object.hasOwn(SCALES, word) && !isRate) factor *= SCALES[word] ?? 1;
    else if (/^(?:per|an?|each|every|\/)$/.test(word)) isRate = true;
    else if (isRate || Object.hasOwn(PERIODS, word))
      units.add(`/${unit?.base === "length" ? unit.size : unitStem(word)}`);
    else if (unit) {
      units.add(unit.base);
      factor *= unit.size;
    } else if (!/^(?:business|working|calendar|us)$/.test(word)) units.add(unitStem(word));
  }
  const isLength = units.delete("length");
  // Twelve months are a year, though twelve times thirty days are not.
  const sizes = numbers.map((number) =>
    isLength && factor === 30 * DAY && number % 12 === 0
      ? (number / 12) * 365 * DAY
      : Number((number * factor).toPrecision(12)),
  );
  return [`${isLength ? "length" : "amount"}=${sizes.join("..")}`, ...[...units].sort()].join(" ");
}

const unitStem = (word: string): string => (PEOPLE.has(singular(word)) ? "person" : stem(word));

/** The seconds from one occurrence to the next. */
export function frequencyKey(words: string): string {
  const parts = splitWords(
    words
      .replace(/morning|evening/, "day")
      .replace("other", "2")
      .replace("twice", "2 times"),
  );
  const count = parts.map(readNumber).find((number) => number !== null) ?? 1;
  const last = parts.at(-1) ?? "";
  const size = UNIT_OF.get(singular(PERIODS[last] ?? last))?.size ?? 0;
  return `${Math.round(parts.includes("times") ? size / count : size * count)}`;
}
