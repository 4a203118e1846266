import { attribute, child, children, type XmlElement } from "../archive/xml";
import { countItem, LIST_LEVELS, type List, type ListLevel } from "../word/count-item";
import { fromSymbolFont } from "../word/symbols";
import type { WordParagraph } from "../word/to-block";
import { isOn, numberAt, valueAt } from "./properties";
import type { Style } from "./styles";

/** Counts a paragraph, given its own `numPr` and its style, and gives its place in a list if it has one. */
export type CountParagraph = (own: XmlElement | undefined, style: Style) => Pick<WordParagraph, "marker" | "level">;

type Level = ListLevel & { readonly styleId?: string };
type Definition = Pick<List, "counts"> & { readonly levels: readonly (Level | undefined)[] };

export function readNumbering(root: XmlElement | undefined): CountParagraph {
  const definitions = readDefinitions(children(root, "abstractNum"));
  const lists = new Map(
    children(root, "num").map((list) => [
      attribute(list, "numId"),
      readList(list, definitions.get(valueAt(list, "abstractNumId"))),
    ]),
  );
  return (own, { list: styled }) => {
    const id = valueAt(own, "numId") ?? styled?.id;
    const list = id === undefined || id === "0" ? undefined : lists.get(id);
    if (!list) return {};
    const linked = styled ? list.levels.findIndex((level) => level?.styleId === styled.styleId) : -1;
    const level = numberAt(own, "ilvl") ?? (linked === -1 ? styled?.level : linked) ?? 0;
    return { level, marker: countItem(list, level) };
  };
}

function readDefinitions(all: readonly XmlElement[]): Map<string | undefined, Definition> {
  const read = all.map((xml) => ({ xml, levels: byLevel(children(xml, "lvl")).map(readLevel), counts: [] }));
  // A definition may only point to a list style, which another one defines.
  const byStyle = new Map(read.map((definition) => [valueAt(definition.xml, "styleLink"), definition]));
  return new Map(
    read.map((own) => [
      attribute(own.xml, "abstractNumId"),
      byStyle.get(valueAt(own.xml, "numStyleLink") ?? "") ?? own,
    ]),
  );
}

/** Lists with one definition count on from one another, unless one overrides where a level starts. */
function readList(
  xml: XmlElement,
  definition: Definition = { levels: [], counts: [] },
): Omit<List, "levels"> & Definition {
  const restarts = new Map<number, number>();
  const levels = byLevel(children(xml, "lvlOverride")).map((override, at) => {
    const level = readLevel(child(override, "lvl")) ?? definition.levels[at];
    const start = numberAt(override, "startOverride");
    if (start === undefined) return level;
    restarts.set(at, start);
    return level && { ...level, start };
  });
  return { levels, counts: definition.counts, restarts };
}

function byLevel(elements: readonly XmlElement[]): (XmlElement | undefined)[] {
  return Array.from({ length: LIST_LEVELS }, (_, at) => elements.find((one) => attribute(one, "ilvl") === `${at}`));
}

function readLevel(xml: XmlElement | undefined): Level | undefined {
  if (!xml) return undefined;
  const scheme = valueAt(xml, "numFmt") ?? "decimal";
  const written = valueAt(xml, "lvlText") ?? "•";
  const pattern =
    scheme === "bullet" ? fromSymbolFont(attribute(child(xml, "rPr", "rFonts"), "ascii"), written) : written;
  return {
    scheme,
    pattern: isOn(child(xml, "rPr", "vanish")) ? "" : pattern,
    start: numberAt(xml, "start") ?? 0,
    restartedBy: numberAt(xml, "lvlRestart"),
    isLegal: isOn(child(xml, "isLgl")),
    styleId: valueAt(xml, "pStyle"),
  };
}
