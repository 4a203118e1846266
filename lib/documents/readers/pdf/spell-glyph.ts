import { fromSymbolFont } from "../word/symbols";

/** Radicals, ligatures, joined letters and upright punctuation, in place of the characters that people search for. */
const PRINTED_FORM = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc\u00b5\u2126\u037e\u0eb3]/g;
/** Marks that steer the layout, which is done by now. A soft hyphen is drawn, and the joiners are part of spelling. */
const UNDRAWN = /[^\P{Cf}\u00ad\u200c\u200d]/gu;
const OLDER_DINGBATS: Record<string, string> = {
  "%": "☎",
  "*": "☛",
  "+": "☞",
  H: "★",
  l: "●",
  n: "■",
  s: "▲",
  t: "▼",
  u: "◆",
  w: "◗",
};
const PRIVATE = /^[\uf020-\uf0ff]$/;

/** The characters that a glyph shows. `code` is given when the font is not in the file, so that the code alone says. */
export function spellGlyph(font: string, unicode: string, code?: number): string {
  const [, family, number] = /^(w(?:ing|eb)dings)[ -]?([23])?/i.exec(font) ?? [];
  if (family) {
    const typed = code !== undefined && code > 32 && code < 256 ? String.fromCharCode(code) : unicode;
    return spellPlain(fromSymbolFont(number ? `${family} ${number}` : family, typed));
  }
  if (PRIVATE.test(unicode) && /^symbol/i.test(font)) return spellPlain(fromSymbolFont("Symbol", unicode));
  // LibreOffice draws the symbols of fonts that it lacks in one of its own, under their old codes.
  if (/^[o¨û-þ\uf06f\uf0a8\uf0fb-\uf0fe]$/.test(unicode) && /^opensymbol/i.test(font))
    return fromSymbolFont("Wingdings", unicode);
  return spellPlain(/^(?:itc)?(?:zapf ?)?dingbats/i.test(font) ? spellDingbat(unicode) : unicode);
}

/** Unicode has Zapf's dingbats in the font's own order, but for a few that it had already. */
function spellDingbat(text: string): string {
  const shown = text.replace(/[!-~\uf021-\uf07e]/g, (typed) => {
    const code = typed.charCodeAt(0) & 0xff;
    return OLDER_DINGBATS[String.fromCharCode(code)] ?? String.fromCharCode(0x26e0 + code);
  });
  return shown.replace(/[❏❐❑❒]/g, "☐");
}

function spellPlain(text: string): string {
  return text
    .replace(PRINTED_FORM, (form) => form.normalize("NFKC"))
    .replace(UNDRAWN, "")
    .replace(/\s+/g, " ");
}
