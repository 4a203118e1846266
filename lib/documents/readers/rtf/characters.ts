import iconv from "iconv-lite";
import { fromSymbolFont } from "../word/symbols";
import { findGroups, findParam, type Group, type Item, isGroup } from "./parse-rtf";

type Font = { name: string; encoding?: string };

export type Fonts = {
  readonly byNumber: ReadonlyMap<number | undefined, Font>;
  /** The document's default font and encoding. */
  readonly usual: number | undefined;
  readonly encoding: string;
};

/** What decides how text is read. `fallback` is how many bytes follow each Unicode character, for older programs. */
export type Spelling = { font?: number; fallback: number };

const CHARACTERS = new Map(
  Object.entries({
    tab: " ",
    emspace: " ",
    enspace: " ",
    qmspace: " ",
    "~": " ",
    line: "\n",
    column: "\n",
    _: "-",
    emdash: "—",
    endash: "–",
    bullet: "•",
    lquote: "‘",
    rquote: "’",
    ldblquote: "“",
    rdblquote: "”",
    zwj: "\u200d",
    zwnj: "\u200c",
  }),
);
/** A font's character set as a code page. */
const CODE_PAGES: Record<number, string> = {
  ...{ 77: "macintosh", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254" },
  ...{ 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250" },
  ...{ 0: "cp1252", 2: "latin1", 78: "cp932", 79: "cp949", 80: "cp936", 81: "cp950" },
};

export function readFonts(root: Group): Fonts {
  const byNumber = new Map<number | undefined, Font>();
  let font: Font = { name: "" };
  // Each font may have a group of its own, or they may follow one another.
  const take = (item: Item): void => {
    if (typeof item === "string") font.name += item.replace(";", "");
    else if (isGroup(item)) (item.isOptional ? [] : item.items).forEach(take);
    else if (item.word === "fcharset") font.encoding = CODE_PAGES[item.param ?? 1];
    else if (item.word === "cpg") font.encoding = toEncoding(item.param) ?? font.encoding;
    else if (item.word === "f") {
      font = { name: "" };
      byNumber.set(item.param, font);
    }
  };
  for (const table of findGroups(root, "fonttbl")) table.items.forEach(take);
  const encoding = toEncoding(findParam(root, "ansicpg")) ?? (findParam(root, "mac") ? "macintosh" : "cp1252");
  return { byNumber, usual: findParam(root, "deff"), encoding };
}

function toEncoding(codePage: number | undefined): string | undefined {
  if (codePage === 65001) return "utf8";
  return iconv.encodingExists(`cp${codePage}`) ? `cp${codePage}` : undefined;
}

/** The characters that an item shows, given the one before it. Null for a control word that is no character. */
export function readCharacters(item: Item, before: Item | undefined, spelling: Spelling, fonts: Fonts): string | null {
  const font = fonts.byNumber.get(spelling.font ?? fonts.usual);
  if (typeof item === "string") {
    const bytes =
      typeof before === "object" && "word" in before && before.word === "u" ? item.slice(spelling.fallback) : item;
    return fromSymbolFont(font?.name, iconv.decode(Buffer.from(bytes, "latin1"), font?.encoding ?? fonts.encoding));
  }
  if (isGroup(item)) return null;
  if (item.word !== "u") return CHARACTERS.get(item.word) ?? null;
  const character = String.fromCharCode(item.param ?? 32);
  return character > "\u00ff" ? fromSymbolFont(font?.name, character) : character;
}

/** The words of a group that has no layout, such as a title, a list's number or a field's code. */
export function readPlainText(group: Group | undefined, fonts: Fonts, outer: Spelling = { fallback: 1 }): string {
  const spelling = { font: outer.font, fallback: outer.fallback };
  const texts = group?.items.map((item, at, items) => {
    if (isGroup(item)) return item.isOptional || item.name === "pict" ? "" : readPlainText(item, fonts, spelling);
    if (typeof item !== "string") {
      if (item.word === "f" || item.word === "plain") spelling.font = item.param;
      if (item.word === "uc") spelling.fallback = item.param ?? 1;
    }
    return readCharacters(item, items[at - 1], spelling, fonts) ?? "";
  });
  return texts?.join("") ?? "";
}
