const LEVEL = "0123456789+-−–=()";
const FORMS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎" };
/** Raised marks, and lowered ones after a digit. "CO₂" is one word. */
const APART = /[⁰¹²³⁴-⁾]+|(?<=\d)[₀-₎]+|(?<=\d)[¼-¾⅐-⅞]/g;
/** The endings of ordinals, which word processors raise by themselves. */
const ORDINAL = /^(?:st|nd|rd|th|e|er|re|ère|ème|nde?|[oºª°])$/i;

/**
 * Raised or lowered text in plain characters that cannot be taken for more of the number before it: "10⁶", "£250¹˒²".
 * `before` is the text that it follows.
 */
export function toScript(text: string, script: "super" | "sub", before: string): string {
  const words = text.trim();
  if (!words) return text;
  if (/^[\d+−–=(), -]+$/.test(words)) {
    return text.replace(words, () =>
      [...words].map((mark) => FORMS[script][LEVEL.indexOf(mark)] ?? (mark === "," ? "˒" : mark)).join(""),
    );
  }
  const isApart = /^(?:[^\p{L}\d.,]|[.,]$)/u.test(words) || (script === "super" && ORDINAL.test(words));
  if (isApart || (!/\d/.test(words) && !/\d$/.test(before))) return text;
  return text.replace(words, () => `${script === "super" ? "^" : "_"}(${words})`);
}

/** Unicode's compatibility form, in which "£250¹" is not 2501, nor "1½" 11/2. */
export function foldForms(text: string): string {
  return text.replace(APART, " $& ").normalize("NFKC");
}

const NOTE_MARK = /(?<=[.,;:%)]|\p{L}{3}|\p{Sc}[\d.,]{1,20}[km]?|\d{3})[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹˒]*/gu;

/** Without the marks of footnotes, where a raised number cannot be a power. */
export function withoutNoteMarks(text: string): string {
  return text.replace(NOTE_MARK, "");
}
