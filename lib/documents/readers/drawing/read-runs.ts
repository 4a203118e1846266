import type { TextRun } from "../../markdown/rich";
import { attribute, child, childElements, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";

export type RunContext = {
  /** The relations of the part, in which links have their addresses. */
  readonly relations?: ReadonlyMap<string, string>;
  /** The paragraph properties that it inherits, nearest first. */
  readonly inherited?: readonly XmlElement[];
  /** Told of each run that is left out because nobody can see it. */
  readonly onHidden?: () => void;
};

/** The text of a DrawingML paragraph. */
export function readRuns(paragraph: XmlElement, { relations, inherited = [], onHidden }: RunContext = {}): TextRun[] {
  const defaults = [child(paragraph, "pPr"), ...inherited].map((properties) => child(properties, "defRPr"));
  return childElements(paragraph).flatMap((run): TextRun[] => {
    if (nameOf(run) === "br") return [{ text: "\n" }];
    const text = textOf(child(run, "t"));
    if (!text) return [];
    const own = child(run, "rPr");
    const setting = (name: string): string | undefined =>
      [own, ...defaults].find((properties) => properties?.attribs[name] !== undefined)?.attribs[name];
    if (isInvisible(own)) {
      if (text.trim()) onHidden?.();
      return [];
    }
    const rise = Number.parseFloat(setting("baseline") ?? "0");
    const address = relations?.get(attribute(child(own, "hlinkClick"), "id") ?? "");
    return [
      {
        text,
        // Inherited weight is a template's look, and not emphasis.
        bold: isTrue(own?.attribs.b),
        italic: isTrue(own?.attribs.i),
        struck: (setting("strike") ?? "noStrike") !== "noStrike",
        script: rise > 0 ? "super" : rise < 0 ? "sub" : undefined,
        href: address && /^(?:https?|mailto):/i.test(address) ? address : undefined,
      },
    ];
  });
}

/** Letters with neither fill nor outline. */
function isInvisible(properties: XmlElement | undefined): boolean {
  const [colour] = childElements(child(properties, "solidFill"));
  const isClear = child(properties, "noFill") || Number.parseFloat(child(colour, "alpha")?.attribs.val ?? "1") === 0;
  const outline = child(properties, "ln");
  return Boolean(isClear) && (!outline || child(outline, "noFill") !== undefined);
}
