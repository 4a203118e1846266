const LEVEL = "0123456789+-−–=()";
const FORMS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", sub: "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎" };
const SCRIPTED = /([⁰¹²³⁴-⁾₀-₎]+)/;
/** The endings of ordinals, which word processors raise by themselves. */
const ORDINAL = /^(?:st|nd|rd|th|e|er|re|ère|ème|nde?|[oaºª°])$/i;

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

/** Unicode's compatibility form, except that a raised or lowered digit stays one, and "1½" is not 11/2. */
export function foldForms(text: string): string {
  return text
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
    .split(SCRIPTED)
    .map((part, at) => (at % 2 === 0 ? part.normalize("NFKC") : part))
    .join("");
}
