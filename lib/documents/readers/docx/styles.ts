import type { TextRun } from "../../markdown/rich";
import { attribute, child, childElements, children, nameOf, type XmlElement } from "../archive/xml";
import { blendsIn } from "../word/blends-in";
import { scriptOfShift } from "../word/to-block";
import { shade } from "./find-ground";
import { isOn, numberAt, valueAt } from "./properties";

/** Elements of character formatting, by name. */
export type Formatting = ReadonlyMap<string, XmlElement>;

/** A style with all that it inherits. */
export type Style = {
  readonly name?: string;
  readonly formatting: Formatting;
  /** A table style's formatting for parts of the table, such as "firstRow". */
  readonly parts: ReadonlyMap<string, Formatting>;
  readonly outline?: number;
  /** A paragraph style's. */
  readonly shading?: XmlElement;
  /** Its list, and the style that names the list's level. */
  readonly list?: { readonly id?: string; readonly level?: number; readonly styleId: string };
};

export type Styles = {
  readonly defaults: Formatting;
  /** With no id, the default style of that type. */
  readonly get: (type: "paragraph" | "character" | "table", id: string | undefined) => Style;
};

type Setting = { readonly styles: Styles; readonly formatting: readonly Formatting[]; readonly ground?: string };

export type Look = Pick<TextRun, "bold" | "italic" | "struck" | "script"> & {
  readonly isHidden: boolean;
  /** Its letters have the colour of their ground. Its pictures and notes still show. */
  readonly isCamouflaged: boolean;
  readonly font?: string;
};

/** Letters with any of these can be seen whatever their colour. */
const EFFECTS = ["outline", "shadow", "emboss", "imprint", "glow", "textOutline", "textFill"];
const USED = new Set([
  ...EFFECTS,
  ..."b i strike dstrike vanish vertAlign position rFonts color shd highlight".split(" "),
]);
const HIGHLIGHTS = new Map(Object.entries({ black: "000000", white: "FFFFFF" }));
const TABLE_PART = /^(?:wholeTable|(?:first|last)(?:Row|Col)|band[12](?:Horz|Vert))$/;
const NO_STYLE: Style = { formatting: new Map(), parts: new Map() };

export function readStyles(root: XmlElement | undefined): Styles {
  const all = children(root, "style");
  const byId = new Map(all.map((style) => [attribute(style, "styleId"), style]));
  const defaults = all.filter((style) => /^(?:1|true|on)$/.test(attribute(style, "default") ?? ""));
  const defaultIds = new Map(defaults.map((style) => [attribute(style, "type"), attribute(style, "styleId")]));
  const resolved = new Map<string, Style>();

  const resolve = (id: string | undefined): Style => {
    if (id === undefined) return NO_STYLE;
    if (!resolved.has(id)) {
      // Set first, so that styles which are based on each other come to an end.
      resolved.set(id, NO_STYLE);
      const style = byId.get(id);
      resolved.set(id, inherit(id, style, resolve(valueAt(style, "basedOn"))));
    }
    return resolved.get(id) ?? NO_STYLE;
  };
  return {
    defaults: readFormatting(child(root, "docDefaults", "rPrDefault", "rPr")),
    get: (type, id) => resolve(id ?? defaultIds.get(type)),
  };
}

function inherit(styleId: string, style: XmlElement | undefined, base: Style): Style {
  const parts = new Map(base.parts);
  for (const part of children(style, "tblStylePr")) {
    const type = attribute(part, "type") ?? "";
    if (TABLE_PART.test(type)) parts.set(type, readFormatting(child(part, "rPr"), parts.get(type)));
  }
  const list = child(style, "pPr", "numPr");
  return {
    name: valueAt(style, "name") ?? styleId,
    formatting: readFormatting(child(style, "rPr"), base.formatting),
    parts,
    outline: numberAt(style, "pPr", "outlineLvl") ?? base.outline,
    shading: child(style, "pPr", "shd") ?? base.shading,
    list: list ? { id: valueAt(list, "numId") ?? base.list?.id, level: numberAt(list, "ilvl"), styleId } : base.list,
  };
}

function readFormatting(properties: XmlElement | undefined, base?: Formatting): Formatting {
  const formatting = new Map(base);
  for (const property of childElements(properties)) {
    if (USED.has(nameOf(property))) formatting.set(nameOf(property), property);
  }
  return formatting;
}

/** How a run looks. `formatting` is that of its table's style, if any, and then of its paragraph's. */
export function findLook({ styles, formatting, ground }: Setting, properties: XmlElement | undefined): Look {
  const direct = readFormatting(properties);
  const styled = [...formatting, styles.get("character", valueAt(properties, "rStyle")).formatting];
  const innermost = (name: string): XmlElement | undefined =>
    direct.get(name) ?? styled.findLast((style) => style.has(name))?.get(name) ?? styles.defaults.get(name);
  // Each kind of style flips these, so struck characters in a struck paragraph are not struck (ECMA-376, 17.7.3).
  const isToggled = (name: string): boolean => {
    if (direct.has(name)) return isOn(direct.get(name));
    return isOn(styles.defaults.get(name)) || styled.filter((style) => isOn(style.get(name))).length % 2 === 1;
  };
  const fonts = innermost("rFonts");
  const highlight = attribute(innermost("highlight"), "val") ?? "none";
  const behind = highlight === "none" ? shade(innermost("shd"), ground) : HIGHLIGHTS.get(highlight);
  const isCamouflaged =
    blendsIn(attribute(innermost("color"), "val"), behind) && !EFFECTS.some((name) => isOn(innermost(name)));
  return {
    bold: isToggled("b"),
    italic: isToggled("i"),
    struck: isToggled("strike") || isOn(innermost("dstrike")),
    script: findScript(attribute(innermost("vertAlign"), "val"), attribute(innermost("position"), "val")),
    isHidden: isToggled("vanish"),
    isCamouflaged,
    font: attribute(fonts, "ascii") ?? attribute(fonts, "hAnsi"),
  };
}

function findScript(alignment: string | undefined, position = "0"): TextRun["script"] {
  if (alignment === "superscript") return "super";
  if (alignment === "subscript") return "sub";
  return scriptOfShift(Number.parseFloat(position) * (position.endsWith("pt") ? 2 : 1));
}
