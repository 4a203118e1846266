import { child, childElements, descendants, isFalse, type Xml, type XmlElement } from "../archive/xml";

/** What a font leaves unsaid is undefined, since a conditional format changes only what it names. */
export type Font = {
  readonly name?: string;
  readonly bold?: boolean;
  readonly struck?: boolean;
  readonly script?: "super" | "sub";
  readonly colour?: string;
};

export type Style = {
  readonly font: Font;
  /** A code, or the number of a built-in format. */
  readonly format?: string | number;
  readonly fill?: string;
  readonly isCheckBox?: boolean;
  /** Its text is centred over the empty cells on its right, which looks like a merge. */
  readonly isCentredAcross?: boolean;
};

export type Styles = {
  readonly cells: readonly Style[];
  readonly conditional: readonly Style[];
  readonly readFont: (font: XmlElement | undefined) => Font;
  readonly readChange: (change: XmlElement) => Style;
};

export const WHITE = "FFFFFF";
/** In the order in which cells refer to them, which is not the theme's. */
const THEME_COLOURS = ["lt1", "dk1", "lt2", "dk2", ...[1, 2, 3, 4, 5, 6].map((nth) => `accent${nth}`)];
const INDEXED: Record<string, string> = { 0: "000000", 1: WHITE, 8: "000000", 9: WHITE };

export function readStyles(xml: Xml | null, theme: Xml | null): Styles {
  const list = (name: string): XmlElement[] => childElements(child(xml, "styleSheet", name));
  const [scheme] = descendants(theme, "clrScheme");
  const palette = THEME_COLOURS.map((name) => {
    const { lastClr, val } = childElements(child(scheme, name))[0]?.attribs ?? {};
    return lastClr ?? val ?? { lt1: WHITE, dk1: "000000" }[name] ?? name;
  });
  /** Two colours have the same name when they are the same. */
  const nameColour = (colour: XmlElement | undefined): string | undefined => {
    const { rgb, theme, indexed, tint } = colour?.attribs ?? {};
    const byIndex = indexed && Number(indexed) < 64 ? (INDEXED[indexed] ?? indexed) : undefined;
    const base = theme ? palette[Number(theme)] : (rgb?.slice(-6) ?? byIndex);
    return base && base.toUpperCase() + (Number(tint) ? Number(tint).toFixed(2) : "");
  };
  const readFont = (font: XmlElement | undefined): Font => {
    const isOn = (name: string): boolean | undefined => child(font, name) && !isFalse(child(font, name)?.attribs.val);
    const rise = child(font, "vertAlign")?.attribs.val;
    return {
      name: (child(font, "name") ?? child(font, "rFont"))?.attribs.val,
      bold: isOn("b"),
      struck: isOn("strike"),
      script: rise === "superscript" ? "super" : rise === "subscript" ? "sub" : undefined,
      colour: nameColour(child(font, "color")),
    };
  };
  const readFill = (fill: XmlElement | undefined, ground: string): string | undefined => {
    const pattern = child(fill, "patternFill");
    const { patternType = ground === "bgColor" ? "solid" : "none" } = pattern?.attribs ?? {};
    if (child(fill, "gradientFill")) return "gradient";
    if (patternType === "none") return undefined;
    return patternType === "solid" ? nameColour(child(pattern, ground)) : patternType;
  };

  const fonts = list("fonts").map(readFont);
  const fills = list("fills").map((fill) => readFill(fill, "fgColor"));
  const codes = new Map(list("numFmts").map(({ attribs }) => [Number(attribs.numFmtId), attribs.formatCode]));
  const named = list("cellStyleXfs");
  const cells = list("cellXfs").map((format): Style => {
    const idOf = (id: string, applies: string): number => {
      const own = format.attribs[id];
      const inherits = own === undefined || (own === "0" && isFalse(format.attribs[applies]));
      return Number((inherits ? named[Number(format.attribs.xfId ?? 0)]?.attribs[id] : own) ?? 0);
    };
    const number = idOf("numFmtId", "applyNumberFormat");
    return {
      font: fonts[idOf("fontId", "applyFont")] ?? {},
      format: codes.get(number) ?? number,
      fill: fills[idOf("fillId", "applyFill")],
      // A check box is the only control that a cell's format can hold.
      isCheckBox: descendants(format, "xfComplement").length > 0,
      isCentredAcross: child(format, "alignment")?.attribs.horizontal === "centerContinuous",
    };
  });
  const readChange = (change: XmlElement): Style => ({
    font: readFont(child(change, "font")),
    format: child(change, "numFmt")?.attribs.formatCode,
    fill: readFill(child(change, "fill"), "bgColor"),
  });
  return { cells, conditional: list("dxfs").map(readChange), readFont, readChange };
}
