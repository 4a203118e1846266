/** What a cell looks like. A `blank` only says that there is no value, and may stand in any column. */
export type CellKind = "figure" | "year" | "date" | "mark" | "address" | "blank" | "words";

/** The name of the column in which a row gets the label of the band above it. */
export const GROUP_COLUMN = "Group";

const MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\\p{L}{0,6}\\.?";
const DAY = "\\d\\d?(?:st|nd|rd|th|\\.)?";
const CLOCK = "\\d\\d?(?::\\d\\d){1,2}(?: ?[ap]m)?";
const CURRENCY = "(?:[A-Z]{0,2}\\p{Sc}|[A-Z]{3} )";
const UNIT = "(?:[%KMB]|\\p{Sc}|°[CF]?|(?!st|nd|rd|th)\\p{Ll}{1,5}[²³]?|(?<= )[A-Z]{3})";
const LONGEST_VALUE = 60;

const KINDS: readonly (readonly [CellKind, RegExp])[] = [
  ["year", /^(?:19|20)\d\d$/],
  [
    "date",
    new RegExp(
      `^(?:\\p{L}{3,9},? )?(?:\\d{4}-\\d\\d-\\d\\d|\\d\\d?[./-]\\d\\d?[./-]\\d{2,4}|${DAY}[ -]${MONTH}|${MONTH} ${DAY})(?:,?[ -]\\d{2,4})?(?:[ T]${CLOCK})?$|^${MONTH}[ -]\\d{4}$|^${CLOCK}(?: ?[-–] ?${CLOCK})?$`,
      "iu",
    ),
  ],
  [
    "figure",
    new RegExp(`^[-+−(<>~≈]? ?${CURRENCY}? ?[-−(]?\\.?\\d[\\d.,'’ ]*(?:[eE][-+]\\d+)? ?${UNIT}?\\)?[*†⁰¹²³⁴-⁹]*$`, "u"),
  ],
  ["mark", /^(?:[☐☑☒✓✔✗✘✅❌]\ufe0f?|true|false|yes|no)$/iu],
  ["address", /^(?:https?:\/\/\S+|[^\s@]+@[^\s@]+)$/],
  [
    "blank",
    /^(?:\p{Sc}? ?[-–—?…]+|n\/?a|tb[acd]|nil|none|free|unknown|pending|waived|donated|included|closed|cancell?ed|varies|sold out|on request|#[A-Z/0]+[!?]?)$/iu,
  ],
];

const TOTAL =
  /^(?:(?:grand|sub|overall)[- ]?)?(?:totals?|totale|totaal|totalt|sum|summe|gesamt(?:summe)?|zwischensumme|sous-total|i alt|razem|итого|всего)(?::? \S+){0,2}:?$|^(?:\S+ ){1,3}(?:sub-?)?totals?:?$|^(?:合計|合计|小計|小计|总计)/iu;

/** Nouns that name columns and fields. They settle only what a file's marks and the kinds of its cells leave open. */
const COLUMN_NOUNS = new Set(
  `name surname item title type kind category description detail value field id code ref reference number version status
  date day time month year week period shift start end due deadline duration frequency
  price cost fee rate amount budget deposit balance payment quantity qty size weight unit score result priority
  owner role contact person member author speaker volunteer driver helper staff employee student guest lead manager
  team group department supplier vendor customer client company organisation organization firm provider sponsor
  phone telephone mobile extension email address website link location place venue room site region country city town
  project product service task action job duty activity event session course topic subject risk issue decision
  equipment vehicle tool material model colour color language skill note comment remark reason purpose source
  question answer term definition who what when where`.split(/\s+/),
);

export function classifyCell(words: string): CellKind {
  if (words.length > LONGEST_VALUE) return "words";
  return KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "words";
}

export function isTotalLabel(words: string): boolean {
  return words.length <= LONGEST_VALUE && TOTAL.test(words);
}

export function isColumnNoun(words: string): boolean {
  const parts = words.length > LONGEST_VALUE ? [] : (words.toLowerCase().match(/[\p{L}\d]+/gu) ?? []);
  const isNoun = (part: string): boolean => COLUMN_NOUNS.has(part) || COLUMN_NOUNS.has(part.replace(/s$/, ""));
  return parts.length <= 3 && parts.some(isNoun) && !/\d/.test(words);
}
