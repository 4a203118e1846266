import { isPresent } from "@/lib/base/collections";
import { attribute, child, children, type XmlElement } from "../archive/xml";
import { findArea, isWithin } from "../excel/address";
import { compileCondition, type Formula, holds } from "../excel/compile-condition";
import type { Area } from "../tables/write-sheet";
import type { StoredSheet } from "./stored-sheet";
import type { Style, Styles } from "./styles";

/** `formula` is written for the cell at `base`. It is null where it cannot be worked out. */
type Condition = { readonly style: Style; readonly base: Area | null; readonly formula: Formula | null };

/** Each cell is tried against them all. */
const MOST_AREAS = 200;
const LONGEST_LIST = 20;

/** A sheet's conditional formats. The standard puts them in cells' styles, and LibreOffice has further kinds in a list. */
export class Conditions {
  /** A condition that would strike a cell through could not be worked out. */
  hasUnknown = false;
  private readonly listed: readonly { readonly area: Area; readonly conditions: readonly Condition[] }[];
  private readonly byStyle = new Map<Style, Condition[]>();

  constructor(
    private readonly sheet: StoredSheet,
    private readonly styles: Styles,
  ) {
    const listed = listFormats(sheet.xml).flatMap((format) => {
      const conditions = this.compileAll(children(format, "condition"), "value");
      const isStriking = conditions.some(({ style }) => style.look.struck);
      return isStriking ? listAreas(format).map((area) => ({ area, conditions })) : [];
    });
    this.hasUnknown = listed.length > MOST_AREAS;
    this.listed = listed.slice(0, MOST_AREAS);
  }

  /** The style that a cell takes from the first of its conditions that holds. */
  findApplied(own: Style, row: number, column: number): Style | undefined {
    const mapped = this.byStyle.get(own) ?? this.compileAll(children(own.chain[0], "map"), "condition");
    this.byStyle.set(own, mapped);
    const listed = this.listed.filter(({ area }) => isWithin(area, row, column));
    const all = listed.length > 0 ? listed.flatMap(({ conditions }) => conditions) : mapped;
    return all.find(({ style, base, formula }) => {
      if (!formula && style.look.struck) this.hasUnknown = true;
      return formula && holds(formula(row - (base?.top ?? 0), column - (base?.left ?? 0)));
    })?.style;
  }

  private compileAll(conditions: readonly XmlElement[], name: string): Condition[] {
    return conditions.slice(0, LONGEST_LIST).map((xml) => {
      const address = dropSheets(attribute(xml, "base-cell-address") ?? "A1");
      const text = toExcel(attribute(xml, name) ?? "", address.replaceAll("$", ""));
      return {
        style: this.styles.get("table-cell", attribute(xml, "apply-style-name")),
        base: findArea(address),
        formula: compileCondition(text, (row, column) => this.sheet.valueAt(row, column)),
      };
    });
  }
}

export function listFormats(table: XmlElement): XmlElement[] {
  return children(child(table, "conditional-formats"), "conditional-format");
}

export function listAreas(format: XmlElement): Area[] {
  return dropSheets(attribute(format, "target-range-address") ?? "")
    .split(" ")
    .map(findArea)
    .filter(isPresent);
}

/** From "'Old rates'.A2:'Old rates'.C9" to "A2:C9". */
function dropSheets(addresses: string): string {
  return addresses.replace(/'[^']*'/g, "").replace(/(?<=^|[ :])[^ :.]*\./g, "");
}

/** A condition as the formula that Excel would have for it in `cell`. */
function toExcel(condition: string, cell: string): string {
  const plain = condition
    .replace(/^\w+:/, "")
    .replace(/("[^"]*")|\[\.([$A-Z\d]+)\]|(!=|;)/g, (_, literal, address, mark) => {
      return literal ?? address ?? (mark === ";" ? "," : "<>");
    })
    .replace(/^cell-content(?:\(\)|-is-)/, "");
  if (/^[<=>]/.test(plain)) return cell + plain;
  const [, kind = "", given = ""] = /^([a-z-]+)\((.*)\)$/s.exec(plain) ?? [];
  const [low, high] = given.split(",");
  const between = `AND(${cell}>=${low},${cell}<=${high})`;
  const formulas: Record<string, string> = {
    "is-true-formula": given,
    "formula-is": given,
    between,
    "not-between": `NOT(${between})`,
    "contains-text": `ISNUMBER(SEARCH(${given},${cell}))`,
    "not-contains-text": `ISERROR(SEARCH(${given},${cell}))`,
    "begins-with": `LEFT(${cell},LEN(${given}))=${given}`,
    "ends-with": `RIGHT(${cell},LEN(${given}))=${given}`,
  };
  return Object.hasOwn(formulas, kind) ? (formulas[kind] ?? "") : "";
}
