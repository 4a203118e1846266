import { attribute, child, children, isFalse, isTrue, type XmlElement } from "../archive/xml";
import { isWithin } from "../excel/address";
import { chooseIcons } from "../excel/apply-icons";
import type { Area } from "../tables/write-sheet";
import { listAreas, listFormats } from "./conditions";
import { readValue, type StoredSheet } from "./stored-sheet";

/** `isAlone` where it is drawn in place of the number. */
export type Icon = { readonly text: string; readonly isAlone: boolean };

export type FindIcon = (cell: XmlElement, row: number, column: number) => Icon | undefined;

/** Each takes a pass over its rows. */
const MOST_SETS = 20;
const MOST_AREAS = 50;

/** The status icons that a sheet's conditional formats draw for its numbers. */
export function readIcons(sheet: StoredSheet): FindIcon {
  const formats = listFormats(sheet.xml).filter((format) => child(format, "icon-set"));
  const sets = formats.slice(0, MOST_SETS).map((format) => {
    const [xml, areas] = [child(format, "icon-set"), listAreas(format).slice(0, MOST_AREAS)];
    const steps = children(xml, "formatting-entry").map((step) => ({
      type: attribute(step, "type") ?? "number",
      value: Number(attribute(step, "value")),
      isIncluded: !isFalse(attribute(step, "greater-equal")),
    }));
    const set = { name: attribute(xml, "icon-set-type"), steps, isReversed: isTrue(attribute(xml, "reverse")) };
    return {
      areas,
      choose: chooseIcons(set, listNumbers(sheet, areas)),
      isAlone: isFalse(attribute(xml, "show-value")),
    };
  });
  return (cell, row, column) => {
    const set = sets.find(({ areas }) => areas.some((area) => isWithin(area, row, column)));
    const value = set && readValue(cell);
    const text = typeof value === "number" ? set?.choose(value) : undefined;
    return set && text ? { text, isAlone: set.isAlone } : undefined;
  };
}

function listNumbers(sheet: StoredSheet, areas: readonly Area[]): number[] {
  return sheet.rows.flatMap((row) => {
    const crossed = areas.filter(({ top, bottom }) => top < row.start + row.count && row.start <= bottom);
    return (crossed.length > 0 ? sheet.cellsOf(row) : [])
      .filter(({ start, count }) => crossed.some(({ left, right }) => left < start + count && start <= right))
      .map(({ xml }) => readValue(xml))
      .filter((value) => typeof value === "number");
  });
}
