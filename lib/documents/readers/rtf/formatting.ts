import type { TextRun } from "../../markdown/rich";
import { scriptOfShift } from "../word/to-block";
import { type Fonts, readPlainText, type Spelling } from "./characters";
import { findGroups, findParam, type Group, listGroups, listWords, type Word } from "./parse-rtf";

/** Character formatting. What has not been set is absent, so that a style's shows through. */
type Look = Pick<TextRun, "bold" | "italic" | "struck" | "script"> & {
  readonly isDoubleStruck?: boolean;
  readonly shift?: TextRun["script"];
  readonly isHidden?: boolean;
  readonly isDeleted?: boolean;
  /** Places in the table of colours, in which 0 is none. */
  readonly colour?: number;
  readonly highlight?: number;
  readonly shading?: number;
  /** It has an outline, a shadow or a pattern behind it, and can be seen whatever its colour. */
  readonly hasEffect?: boolean;
};

export type Layout = {
  readonly style?: Style;
  readonly outline?: number;
  readonly list?: number;
  readonly level?: number;
  /** How many tables it is in. */
  readonly depth?: number;
  readonly shading?: number;
  readonly hasPattern?: boolean;
};

/** What a group inherits, and changes only for itself. */
export type Formatting = Spelling & { look: Look; layout: Layout; href?: string };

type Style = { readonly name: string; readonly look: Look; readonly layout: Layout };

/** By the control word that applies each, such as "s1" or "cs15". */
export type Styles = ReadonlyMap<string, Style>;

const SWITCHES = new Map<string, keyof Look>([
  ["b", "bold"],
  ["i", "italic"],
  ["strike", "struck"],
  ["striked", "isDoubleStruck"],
  ["v", "isHidden"],
  ["deleted", "isDeleted"],
  ["mvf", "isDeleted"],
]);
const EFFECT = /^(?:outl|shad|embo|impr|chshdng)$/;
/** In half points: how far `\up` and `\dn` move text unless they say. */
const USUAL_SHIFT = 6;
const DEEPEST_TABLE = 20;

export function readStyles(root: Group, fonts: Fonts): Styles {
  const styles = new Map<string, Style>();
  for (const group of findGroups(root, "stylesheet").flatMap(listGroups)) {
    const kind = /^[cdt]s$/.test(group.name ?? "") ? (group.name ?? "") : "s";
    const base = styles.get(`${kind}${findParam(group, "sbasedon")}`);
    const formatting: Formatting = { fallback: 1, look: base?.look ?? {}, layout: base?.layout ?? {} };
    for (const word of listWords(group)) applyWord(formatting, word, new Map());
    const name = readPlainText(group, fonts).replace(/[,;].*/s, "");
    styles.set(`${kind}${findParam(group, kind) ?? 0}`, { ...formatting, name: name.trim() });
  }
  return styles;
}

export function applyWord(formatting: Formatting, word: Word, styles: Styles): void {
  if (word.word === "f" || word.word === "plain") formatting.font = word.param;
  if (word.word === "uc") formatting.fallback = word.param ?? 1;
  formatting.look = changeLook(formatting.look, word, styles);
  formatting.layout = changeLayout(formatting.layout, word, styles);
}

function changeLook(look: Look, { word, param }: Word, styles: Styles): Look {
  switch (word) {
    case "plain":
      return {};
    case "cs":
      return { ...look, ...styles.get(`cs${param}`)?.look };
    case "cf":
      return { ...look, colour: param };
    case "highlight":
      return { ...look, highlight: param };
    case "cb":
    case "chcbpat":
      return { ...look, shading: param };
    case "super":
    case "sub":
      return { ...look, script: param === 0 ? undefined : word };
    case "nosupersub":
      return { ...look, script: undefined };
    case "up":
    case "dn":
      return { ...look, shift: scriptOfShift((param ?? USUAL_SHIFT) * (word === "up" ? 1 : -1)) };
    default: {
      if (EFFECT.test(word) && param !== 0) return { ...look, hasEffect: true };
      const key = SWITCHES.get(word);
      return key ? { ...look, [key]: param !== 0 } : look;
    }
  }
}

function changeLayout(layout: Layout, { word, param = 0 }: Word, styles: Styles): Layout {
  switch (word) {
    case "pard":
      return {};
    case "s": {
      const style = styles.get(`s${param}`);
      return { ...layout, style, outline: layout.outline ?? style?.layout.outline };
    }
    case "outlinelevel":
      return { ...layout, outline: param };
    case "ls":
      return { ...layout, list: param };
    case "ilvl":
      return { ...layout, level: param };
    case "cbpat":
      return { ...layout, shading: param };
    case "shading":
      return { ...layout, hasPattern: param > 0 };
    case "intbl":
      return { ...layout, depth: layout.depth || 1 };
    case "itap":
      return param > 0 ? { ...layout, depth: Math.min(param, DEEPEST_TABLE) } : layout;
    default:
      return layout;
  }
}

/** How text with this formatting is shown, if it is. */
export function resolveLook({
  look,
  layout,
  href,
}: Formatting): Pick<Look, "isHidden" | "isDeleted"> & { style: Omit<TextRun, "text"> } {
  const { bold, italic, struck, isDoubleStruck, script, shift, isHidden, isDeleted } = {
    ...layout.style?.look,
    ...look,
  };
  return {
    isHidden,
    isDeleted,
    style: { bold, italic, struck: struck || isDoubleStruck, script: script ?? shift, href },
  };
}
