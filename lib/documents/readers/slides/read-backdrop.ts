import { child, childElements, descendants, nameOf, type XmlElement } from "../archive/xml";
import { type Backdrop, colourOf, type Palette } from "../drawing/colour-of";
import type { Template } from "./find-template";

const PAINTS = /^(?:solid|grad|blip|patt|grp)Fill$/;

/** What lies behind a slide's text is known only where neither it nor its template has a picture or a filled shape. */
export function readBackdrop(slide: XmlElement, { roots = [], theme }: Template): Backdrop {
  const layers = [slide, ...roots];
  const inherit = (...path: [string, ...string[]]): XmlElement | undefined =>
    layers.map((layer) => child(layer, ...path)).find(Boolean);
  const names = (inherit("clrMapOvr", "overrideClrMapping") ?? inherit("clrMap"))?.attribs ?? {};
  const palette: Palette = (name) => child(theme, "clrScheme", names[name] ?? name);
  if (layers.some((layer) => isPainted(child(layer, "cSld", "spTree")))) return { palette, ground: undefined };

  const background = inherit("cSld", "bg");
  const reference = child(background, "bgRef");
  // The theme's backgrounds are counted from 1001.
  const style = childElements(child(theme, "fmtScheme", "bgFillStyleLst"))[Number(reference?.attribs.idx) - 1001];
  const isPlain = style && nameOf(style) === "solidFill" && childElements(child(style, "schemeClr")).length === 0;
  return { palette, ground: colourOf(isPlain ? reference : child(background, "bgPr", "solidFill"), palette) };
}

function isPainted(tree: XmlElement | undefined): boolean {
  const holds = (name: string): boolean => descendants(tree, name).length > 0;
  const settings = descendants(tree, "spPr").flatMap(childElements);
  return ["pic", "graphicFrame", "style"].some(holds) || settings.some((one) => PAINTS.test(nameOf(one)));
}
