import { attribute, child, childElements, isTrue, nameOf, type XmlElement } from "../archive/xml";
import { countItem, LIST_LEVELS, type List, type ListLevel } from "../word/count-item";
import { fromSymbolFont } from "../word/symbols";
import type { Styles } from "./styles";

/** Where in a list a paragraph is. */
export type ListPlace = {
  readonly counts: List["counts"];
  readonly styleName?: string;
  readonly depth: number;
  /** The item whose first paragraph it is. The later paragraphs of an item have no number. */
  readonly item?: XmlElement;
};

const SCHEMES: Record<string, string> = {
  a: "lowerLetter",
  A: "upperLetter",
  i: "lowerRoman",
  I: "upperRoman",
  "01, 02, 03, ...": "decimalZero",
  "": "none",
};

/** Counts the items of a document's lists, and its headings. */
export class Numbering {
  private readonly headingCounts: List["counts"] = [];
  private readonly countsById = new Map<string | undefined, List["counts"]>();
  private readonly countsByStyle = new Map<string | undefined, List["counts"]>();
  private readonly levels = new Map<XmlElement | undefined, (ListLevel | undefined)[]>();

  constructor(private readonly styles: Styles) {}

  /** A list goes on from the one that it names, or from the last of its style if it asks to. */
  enter(list: XmlElement, outer?: ListPlace): ListPlace {
    const styleName = attribute(list, "style-name") ?? outer?.styleName;
    if (outer) return { counts: outer.counts, styleName, depth: Math.min(outer.depth + 1, LIST_LEVELS - 1) };
    const [id, named] = [attribute(list, "id"), attribute(list, "continue-list")];
    const isOutline = styleName && styleName === attribute(this.styles.outline, "name");
    const last = isTrue(attribute(list, "continue-numbering")) ? this.countsByStyle.get(styleName) : undefined;
    const counts = (isOutline && this.headingCounts) || (named && this.countsById.get(named)) || last || [];
    if (id) this.countsById.set(id, counts);
    this.countsByStyle.set(styleName, counts);
    return { counts, styleName, depth: 0 };
  }

  /** A numbered paragraph stands outside its list, and names it. */
  enterParagraph(item: XmlElement): ListPlace {
    const [id, styleName] = [attribute(item, "list-id"), attribute(item, "style-name")];
    const counts = this.countsById.get(id) ?? [];
    this.countsById.set(id, counts);
    return { counts, styleName, depth: depthOf(attribute(item, "level")), item };
  }

  /** The number or bullet as shown. */
  count({ counts, depth, item }: ListPlace, style: XmlElement | undefined): string {
    const start = Number.parseInt(attribute(item, "start-value") ?? "", 10);
    const restarts = new Map(Number.isNaN(start) ? [] : [[depth, start]]);
    return countItem({ levels: this.listLevels(style), counts, restarts }, depth);
  }

  countHeading(heading: XmlElement): string {
    const depth = depthOf(attribute(heading, "outline-level"));
    const { outline } = this.styles;
    if (isTrue(attribute(heading, "is-list-header")) || !findLevel(outline, depth)) return "";
    const restarts = isTrue(attribute(heading, "restart-numbering"));
    if (restarts) this.headingCounts[depth] = undefined;
    return this.count({ counts: this.headingCounts, depth, item: restarts ? heading : undefined }, outline);
  }

  private listLevels(style: XmlElement | undefined): (ListLevel | undefined)[] {
    const levels =
      this.levels.get(style) ??
      Array.from({ length: LIST_LEVELS }, (_, depth) => this.readLevel(findLevel(style, depth), depth));
    this.levels.set(style, levels);
    return levels;
  }

  private readLevel(level: XmlElement | undefined, depth: number): ListLevel | undefined {
    if (!level) return undefined;
    const setting = (name: string): string => attribute(level, name) ?? "";
    if (/-(?:bullet|image)$/.test(nameOf(level))) {
      const font = this.styles.fontOf(child(level, "text-properties"));
      return { scheme: "bullet", pattern: fromSymbolFont(font, setting("bullet-char")), start: 1 };
    }
    const shown = Math.min(depth + 1, Number(setting("display-levels")) || 1);
    const numbers = Array.from({ length: shown }, (_, at) => `%${depth + 2 - shown + at}`).join(".");
    // LibreOffice notes the whole pattern, since the standard's prefix and suffix cannot spell one like "1(a)".
    const whole = setting("num-list-format").replace(/%(\d)%/g, "%$1");
    return {
      scheme: SCHEMES[setting("num-format")] ?? "decimal",
      pattern: whole || setting("num-prefix") + numbers + setting("num-suffix"),
      start: Number(setting("start-value") || 1),
      isLegal: isTrue(setting("is-legal")),
    };
  }
}

export function findLevel(style: XmlElement | undefined, depth: number): XmlElement | undefined {
  return childElements(style).find((level) => Number(attribute(level, "level") ?? 1) === depth + 1);
}

/** From a level that counts from one. */
export function depthOf(level: string | undefined): number {
  return Math.min(LIST_LEVELS, Math.max(1, Math.trunc(Number(level)) || 1)) - 1;
}
