import type { TextRun } from "../../markdown/rich";
import { attribute, child, childElements, descendants, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import { readEquation } from "../docx/read-equation";
import { blendsIn, toBlank } from "../word/blends-in";
import type { Omissions } from "../word/omissions";
import { fromSymbolFont } from "../word/symbols";
import { type Backdrop, colourOf } from "./colour-of";

export type RunContext = {
  /** The relations of the part, in which links have their addresses. */
  readonly relations?: ReadonlyMap<string, string>;
  /** The paragraph properties that it inherits, nearest first. */
  readonly inherited?: readonly XmlElement[];
  readonly omissions?: Omissions;
  readonly backdrop?: Backdrop;
};

/** The text of a DrawingML paragraph. */
export function readRuns(paragraph: XmlElement, context: RunContext = {}): TextRun[] {
  const { relations, inherited = [], omissions, backdrop } = context;
  const defaults = [child(paragraph, "pPr"), ...inherited].map((properties) => child(properties, "defRPr"));
  return childElements(paragraph).flatMap((run): TextRun[] => {
    if (nameOf(run) === "br") return [{ text: "\n" }];
    if (nameOf(run) === "m" || nameOf(run) === "AlternateContent") return readEquations(run, omissions);
    const own = child(run, "rPr");
    const text = readCharacters(textOf(child(run, "t")), own);
    if (!text) return [];
    const setting = (name: string): string | undefined =>
      [own, ...defaults].find((properties) => properties?.attribs[name] !== undefined)?.attribs[name];
    const isHidden = isInvisible(own) || isCamouflaged([own, ...defaults], backdrop);
    omissions?.meetText(text, isHidden);
    if (isHidden) return [{ text: toBlank(text) }];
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

function readEquations(holder: XmlElement, omissions: Omissions | undefined): TextRun[] {
  const isStruck = descendants(holder, "rPr").some(({ attribs: { strike = "noStrike" } }) => strike !== "noStrike");
  return descendants(holder, "oMath").flatMap((equation) => {
    const text = readEquation(equation);
    if (text === null) omissions?.add("equation");
    return text ? [{ text, struck: isStruck }] : [];
  });
}

/** A run has one font for letters, and another for the symbols that Office stores at U+F000 and above. */
function readCharacters(text: string, properties: XmlElement | undefined): string {
  const [latin, symbols] = ["latin", "sym"].map((name) => child(properties, name)?.attribs.typeface);
  return text.replace(/([\uf020-\uf0ff]+)|[^\uf020-\uf0ff]+/g, (some, isSymbols) =>
    fromSymbolFont(isSymbols ? (symbols ?? latin) : latin, some),
  );
}

/** Letters with neither fill nor outline. */
function isInvisible(properties: XmlElement | undefined): boolean {
  const [colour] = childElements(child(properties, "solidFill"));
  const isClear = child(properties, "noFill") || Number.parseFloat(child(colour, "alpha")?.attribs.val ?? "1") === 0;
  const outline = child(properties, "ln");
  return Boolean(isClear) && (!outline || child(outline, "noFill") !== undefined);
}

/** `settings` are the run's properties and those that it inherits. A link has the theme's colour for links. */
function isCamouflaged(settings: readonly (XmlElement | undefined)[], backdrop: Backdrop | undefined): boolean {
  if (!backdrop?.ground) return false;
  const all = settings.flatMap(childElements);
  const hasEffect = all.some((one) => /^(?:ln|effectLst|highlight|hlinkClick)$/.test(nameOf(one)));
  const fill = all.find((one) => /^(?:solid|grad|blip|patt|no)Fill$/.test(nameOf(one)));
  return !hasEffect && blendsIn(colourOf(fill, backdrop.palette), backdrop.ground);
}
