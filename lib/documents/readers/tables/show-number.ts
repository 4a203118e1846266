import { SSF } from "@e965/xlsx";

/** One piece of a format code: a literal, a bracket, a word, a run of one letter, or any other character. */
const TOKEN = /"[^"]*"?|\[[^\]]*\]|[\\_*].|general|am\/pm|a\/p|e[-+]|([a-z])\1*|./gisu;
/** Spreadsheets show any other character as it is, but SSF only in quotation marks. */
const KNOWN = /^(?:["[\\_*\d#?.,%@/:() $+-]|general|am\/pm|a\/p|e[-+]|[dmyhs])/i;
const MOST_KEPT = 1000;

/** Built-in formats that SSF lacks or has wrong. Their currency is that of the reader's machine, so none is given. */
const BUILT_IN: readonly (readonly [ids: readonly number[], code: string])[] = [
  [[5, 6, 41, 42], "#,##0;(#,##0)"],
  [[7, 8, 43, 44], "#,##0.00;(#,##0.00)"],
  [[27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58], "yyyy-mm-dd"],
  [[32, 33], "h:mm:ss"],
  [[47], "mm:ss.0"],
];

const prepared = new Map<string, string>();

/**
 * A number as a spreadsheet or a chart shows it, except that a date cannot be read as another.
 * `format` is a code such as "0.0%", or a built-in format's number.
 */
export function showNumber(value: number, format: string | number = "General", date1904 = false): string {
  if (!Number.isFinite(value)) return "";
  // SSF's general format would round a long id to six digits.
  const general = Number(value.toPrecision(15));
  const code = prepare(toFormatCode(format));
  if (code === "General" || code === "@" || !code) return String(general);
  try {
    const own = !code.includes("General")
      ? code
      : code.replace(/("[^"]*")|General/g, (_, literal, at) => {
          return literal ?? `"${code.lastIndexOf(";", at) === -1 ? general : Math.abs(general)}"`;
        });
    // Spreadsheets round 1.005 up, though its nearest binary number is a little less.
    const isRounded = /[0#]\.[0#]{1,6}(?![0#])/.test(code) && Math.abs(value) < 1e8;
    const shown = SSF.format(own, isRounded ? value * (1 + Number.EPSILON) : value, { date1904 }).trim();
    return shown || !SSF.is_date(code) ? shown.replace(/^--/, "-") : String(general);
  } catch {
    return SSF.is_date(code) ? SSF.format("yyyy-mm-dd", value, { date1904 }) : String(general);
  }
}

/** What a format sets before and after a cell's text, or null if it hides the text. */
export function findTextFrame(format: string | number): [before: string, after: string] | null {
  if (typeof format === "number" || !/[;@]/.test(format)) return ["", ""];
  try {
    const [before = "", after] = SSF.format(prepare(format), "\0").split("\0");
    return after !== undefined ? [before.trimStart(), after.trimEnd()] : null;
  } catch {
    return ["", ""];
  }
}

export function toFormatCode(format: string | number = 0): string {
  if (typeof format === "string") return format;
  return BUILT_IN.find(([ids]) => ids.includes(format))?.[1] ?? SSF.get_table()[format] ?? "General";
}

function prepare(format: string): string {
  const known = prepared.get(format);
  if (known !== undefined) return known;
  const sections: string[][] = [[]];
  // Lakhs and crores are grouped in a way that SSF refuses.
  for (const token of format
    .slice(0, 255)
    .replace(/#,(?:##,)+##0/g, "#,##0")
    .match(TOKEN) ?? []) {
    if (token === ";") sections.push([]);
    else sections.at(-1)?.push(token.replace(/^general$/i, "General"));
  }
  if (isOnlyRed(sections)) sections[1]?.unshift("-");
  const code = sections.map((tokens) => quoteLiterals(clarifyDate(tokens))).join(";");
  if (prepared.size >= MOST_KEPT) prepared.clear();
  prepared.set(format, code);
  return code;
}

/** Whether nothing but its colour, which text does not keep, shows that a number is negative. */
function isOnlyRed([positive = [], negative = []]: readonly string[][]): boolean {
  const added = negative.filter((token) => !positive.includes(token));
  const isConditional = positive.some((token) => /^\[[<>=]/.test(token));
  return !isConditional && added.length > 0 && added.every((token) => /^\[(?:red|color ?\d+)\]$/i.test(token));
}

function quoteLiterals(tokens: readonly string[]): string {
  const isDate = tokens.some((token) => /^[dy]/i.test(token));
  const isLiteral = (token: string, at: number): boolean =>
    !KNOWN.test(token) || (isDate && token === "." && !/^s/i.test(tokens[at - 1] ?? ""));
  return tokens.map((token, at) => (isLiteral(token, at) ? `"${token}"` : token)).join("");
}

/** 03/04/25 could be any of three days, and Apr-25 a day or a month. */
function clarifyDate(tokens: readonly string[]): readonly string[] {
  const fields = tokens.flatMap((token, at) => (/^(?:[dmyhs]+|e+|\[[hs]+\])$/i.test(token) ? [{ token, at }] : []));
  const isMinutes = (nth: number): boolean =>
    /^\[?h/i.test(fields[nth - 1]?.token ?? "") || /^\[?s/i.test(fields[nth + 1]?.token ?? "");
  const month = fields.find(({ token }, nth) => /^m{3}/i.test(token) || (/^m/i.test(token) && !isMinutes(nth)));
  const day = fields.find(({ token }) => /^dd?$/i.test(token));
  const year = fields.find(({ token }) => /^[ye]/i.test(token));
  if (!month || (!day && !year)) return tokens;
  const places = [day, month, year].flatMap((field) => field?.at ?? []);
  const [from, last] = [Math.min(...places), Math.max(...places)];
  const name = /^m{3,4}$/i.test(month.token) ? month.token : "";
  const isSpelt = name && (year?.token.length ?? 4) > 2 && !/[-/.]/.test(tokens.slice(from, last).join(""));
  if (isSpelt) return tokens;
  const clear =
    day && year && !name ? "yyyy-mm-dd" : [day && "d", name || "mmmm", year && "yyyy"].filter(Boolean).join(" ");
  const hasSuffix = /^["\\]?[.日月일월]"?$/.test(tokens[last + 1] ?? "");
  return [...tokens.slice(0, from), clear, ...tokens.slice(last + (hasSuffix ? 2 : 1))];
}
