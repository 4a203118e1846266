import { childElements, nameOf, type XmlElement } from "../archive/xml";

/** Finds a colour of the theme by its name, such as "bg1". */
export type Palette = (name: string) => XmlElement | undefined;

export type Backdrop = { readonly palette: Palette; readonly ground: string | undefined };

/** The digits of the colour that an element holds. Undefined for one that is tinted, shaded or translucent. */
export function colourOf(holder: XmlElement | undefined, palette?: Palette): string | undefined {
  const [colour] = childElements(holder);
  if (!colour || childElements(colour).length > 0) return undefined;
  const { val = "", lastClr } = colour.attribs;
  if (nameOf(colour) === "schemeClr") return colourOf(palette?.(val));
  return nameOf(colour) === "srgbClr" ? val : lastClr;
}
