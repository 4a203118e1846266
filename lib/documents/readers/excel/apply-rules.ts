import { isPresent } from "@/lib/base/collections";
import { child, children, descendants, isTrue, textOf, type XmlElement } from "../archive/xml";
import { showNumber } from "../tables/show-number";
import type { Area } from "../tables/write-sheet";
import { findArea } from "./address";
import { applyIcons } from "./apply-icons";
import { compileCondition, holds, type Value } from "./compile-condition";
import type { Cells, StoredCell } from "./read-cells";
import { plainOf } from "./read-strings";
import { type Style, type Styles, WHITE } from "./read-styles";
import type { VisitCells } from "./visit-cells";

type Rule = { readonly xml: XmlElement; readonly areas: Area[]; readonly change?: Style };

const OPERATORS: Record<string, string> = {
  equal: "=",
  notEqual: "<>",
  lessThan: "<",
  greaterThan: ">",
  lessThanOrEqual: "<=",
  greaterThanOrEqual: ">=",
};
const MOST_CHANGES = 8;
/** A fill that is not known, on which no text is taken to be invisible. */
const ANY_FILL = "unknown";

/**
 * Changes each cell's style as the sheet's conditional formats do. Gives the first cells of the rules that may strike or
 * hide a cell and could not be worked out.
 */
export function applyRules(cells: Cells, styles: Styles, visit: VisitCells): string[] {
  const valueAt = (row: number, column: number): Value => {
    const value = cells.rows[row]?.[column]?.value ?? null;
    return value !== null && typeof value === "object" ? plainOf(value) : value;
  };
  const unknown: string[] = [];
  const stopped = new Set<StoredCell>();
  for (const { xml, areas, change } of listRules(cells.xml, styles)) {
    const [first] = areas;
    if (!first) continue;
    if (xml.attribs.type === "iconSet") applyIcons(child(xml, "iconSet"), areas, visit);
    const formula = compileCondition(spell(xml, first), valueAt);
    const matters = change && (change.font.struck || hides(change));
    let isUsed = false;
    for (const area of areas) {
      visit(area, (cell, row, column) => {
        if (stopped.has(cell)) return;
        isUsed = true;
        if (formula && !holds(formula(row - first.top, column - first.left))) return;
        const isRecoloured = change?.fill || change?.font.colour || xml.attribs.type === "colorScale";
        const mayShow = isRecoloured && cell.style.font.colour === (cell.style.fill ?? WHITE);
        const applied = formula ? change : mayShow ? { font: {}, fill: ANY_FILL } : undefined;
        if (applied) cell.changes = [...(cell.changes ?? []).slice(0, MOST_CHANGES), applied];
        if (formula && isTrue(xml.attribs.stopIfTrue)) stopped.add(cell);
      });
    }
    if (!formula && matters && isUsed) unknown.push(nameOf(first));
  }
  return unknown;
}

function hides({ font, fill = WHITE, format }: Style): boolean {
  return font.colour === fill || (format !== undefined && showNumber(1, format) === "");
}

/** The first has the last word. Newer kinds of rule are in an extension, and hold their own range and format. */
function listRules(sheet: XmlElement | undefined, styles: Styles): Rule[] {
  return descendants(sheet, "conditionalFormatting")
    .flatMap((group) => {
      const areas = (group.attribs.sqref ?? textOf(child(group, "sqref"))).split(" ").map(findArea).filter(isPresent);
      return children(group, "cfRule").map((xml) => {
        const own = child(xml, "dxf");
        return { xml, areas, change: own ? styles.readChange(own) : styles.conditional[Number(xml.attribs.dxfId)] };
      });
    })
    .sort((a, b) => Number(a.xml.attribs.priority ?? 0) - Number(b.xml.attribs.priority ?? 0));
}

/** A rule as the formula that is true where it applies, written for its first cell. */
function spell(rule: XmlElement, first: Area): string {
  const { type, operator = "", text = "" } = rule.attribs;
  const [a = "", b = ""] = [...children(rule, "formula"), ...children(rule, "f")].map(textOf);
  const [cell, quoted] = [nameOf(first), `"${text.replaceAll('"', '""')}"`];
  if (type === "cellIs") {
    const between = `AND(${cell}>=(${a}),${cell}<=(${b}))`;
    return { between, notBetween: `NOT(${between})` }[operator] ?? `${cell}${OPERATORS[operator] ?? "?"}(${a})`;
  }
  if (type === "containsText") return a || `ISNUMBER(SEARCH(${quoted},${cell}))`;
  // The formula of a rule about ranks or averages, where there is one, is not its condition.
  return /^(?:top10|aboveAverage)$/.test(type ?? "") ? "" : a;
}

function nameOf({ top, left }: Area): string {
  const letters = (column: number): string =>
    (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
  return `${letters(left)}${top + 1}`;
}
