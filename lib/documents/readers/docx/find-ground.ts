import type { Package } from "../archive/open-package";
import { attribute, child, descendants, type Xml, type XmlElement } from "../archive/xml";
import { PAPER } from "../word/blends-in";
import type { Story } from "./open-story";

/** The colour behind the body's text. It is not known where anything floats, in the body or from a header or footer. */
export async function findPaper(file: Package, { root, targets }: Story): Promise<string | undefined> {
  if (child(root, "background") || hasFloats(root)) return undefined;
  for (const part of new Set(targets.values())) {
    if (/\/(?:header|footer)[^/]*\.xml$/.test(part) && hasFloats(await file.findXml(part))) return undefined;
  }
  return PAPER;
}

function hasFloats(xml: Xml | null | undefined): boolean {
  return ["anchor", "pict", "framePr"].some((name) => descendants(xml, name).length > 0);
}

/** The colour that some shading gives, or `behind` where it gives none. A pattern has no one colour. */
export function shade(shading: XmlElement | undefined, behind: string | undefined): string | undefined {
  const [pattern = "clear", fill = "auto"] = ["val", "fill"].map((name) => attribute(shading, name));
  if (pattern === "nil") return behind;
  if (pattern !== "clear") return undefined;
  if (fill !== "auto") return fill;
  return attribute(shading, "themeFill") ? undefined : behind;
}
