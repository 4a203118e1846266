import { codePoint } from "dingbat-to-unicode";

const SYMBOL_FONT = /^(?:symbol|webdings|wingdings(?: [23])?)$/i;
/** Unicode has a character for each font's own drawing of a box, tick or cross. Few fonts can show those. */
const USUAL: readonly (readonly [RegExp, string])[] = [
  [/[🞎🞏🞐❏❐❑❒□◻⬜]/gu, "☐"],
  [/🗹/gu, "☑"],
  [/[🗵🗷⮽⌧]/gu, "☒"],
  [/🗸/gu, "✓"],
  [/[🗴🗶🗙]/gu, "✗"],
];

/** What text looks like in a font such as Wingdings, where "þ" is a ticked box. Other fonts' text is unchanged. */
export function fromSymbolFont(font: string | undefined, text: string): string {
  const name = font?.trim() ?? "";
  if (!SYMBOL_FONT.test(name)) return text;
  // Office stores such a character either as it is or moved to U+F000 and above.
  const shown = text.replace(
    /[!-\u00ff\uf020-\uf0ff]/g,
    (character) => codePoint(name, character.charCodeAt(0) & 0xff)?.string ?? "",
  );
  return USUAL.reduce((words, [drawings, usual]) => words.replace(drawings, usual), shown);
}
