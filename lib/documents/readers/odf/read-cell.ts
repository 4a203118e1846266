import { isBlank, joinRich, type TextRun, toRuns, wordsIn } from "../../markdown/rich";
import { attribute, child, children, type XmlElement } from "../archive/xml";
import { addComment } from "../excel/lay-out-cells";
import type { Cell } from "../tables/cell";
import type { Icon } from "./icons";
import { toLines } from "./read-blocks";
import { readDrawing } from "./read-drawing";
import { readInlines } from "./read-inlines";
import type { Reading } from "./reading";
import { showValue } from "./show-value";
import { readValue } from "./stored-sheet";
import { findSetting, type Style } from "./styles";
import { toFormatCode } from "./to-format-code";

/** What a cell's styles decide. */
export type CellStyle = {
  readonly look: Style["look"];
  readonly isBold?: boolean;
  readonly fill?: string;
  readonly format?: string;
  /** Its text has the colour of its background, or the sheet's protection hides it. */
  readonly isBlanked: boolean;
};

const WHITE = "#ffffff";

export function readCellStyle(style: Style, isProtected: boolean, { document }: Reading): CellStyle {
  const { bold, italic: _italic, ...look } = style.look;
  const background = findSetting(style, "background-color", "table-cell-properties")?.toLowerCase();
  const fill = background === "transparent" ? undefined : background;
  const isAutomatic = findSetting(style, "use-window-font-color", "text-properties") === "true";
  const colour = isAutomatic ? undefined : findSetting(style, "color", "text-properties")?.toLowerCase();
  const isLocked =
    isProtected && findSetting(style, "cell-protect", "table-cell-properties") === "hidden-and-protected";
  const format = toFormatCode(findSetting(style, "data-style-name"), document.styles);
  return { look, isBold: bold, fill, format, isBlanked: isLocked || colour === (fill ?? WHITE) };
}

/** A sheet's cell as it is shown, with the tick boxes that lie on it and its comment. Null for an empty one. */
export function readCell(xml: XmlElement, style: CellStyle, icon: Icon | undefined, reading: Reading): Cell | null {
  const controls = children(xml, "control").flatMap((control) => readDrawing(control, reading).runs);
  // A box that is linked to its cell covers the truth value that it sets.
  const isLinked = controls.some(({ isField }) => isField) && attribute(xml, "boolean-value") !== undefined;
  const shown = style.isBlanked || isLinked || icon?.isAlone ? [] : showCell(xml, style, reading);
  const note = child(xml, "annotation");
  const comment = note ? toLines(reading.readBlocks(note)) : "";
  const runs = toRuns(addComment(joinRich([controls, icon ? `${icon.text} ` : [], shown]), comment));
  if (isBlank(runs)) return null;
  // A string takes far less memory, and a sheet may have millions of cells.
  const isPlain = runs.every(({ text: _text, ...set }) => !Object.values(set).some(Boolean));
  return { text: isPlain ? runs.map(({ text }) => text).join("") : runs, isBold: style.isBold, fill: style.fill };
}

/** Whether a cell that shows nothing has a value all the same. A format that leaves out zeros hides nothing. */
export function hidesValue(xml: XmlElement): boolean {
  const value = readValue(xml) ?? attribute(xml, "string-value");
  return typeof value === "string" ? value.trim() !== "" : Boolean(value);
}

/** Some formats show only by its colour that a number is negative. */
function lacksSign(xml: XmlElement, shown: string): boolean {
  return Number(attribute(xml, "value")) < 0 && /[1-9]/.test(shown) && !/[-−–(<▲△▼↓]|\b[CD]r\b/i.test(shown);
}

/** Programs store each cell's text as they show it, but a date's may leave its century or its order in doubt. */
function showCell(xml: XmlElement, { look, format }: CellStyle, reading: Reading): TextRun[] {
  const lines = children(xml, "p").map((line) => readInlines(line, look, reading).runs);
  const stored = joinRich(lines, "\n");
  const isDate = attribute(xml, "date-value") !== undefined;
  if (lacksSign(xml, wordsIn(stored))) return [{ ...stored[0], text: "-" }, ...stored];
  if (lines.length > 0 && (!isDate || isBlank(stored))) return stored;
  // The stored text has the month's name in the sheet's own language.
  if (format?.includes("mmm") && /\d{4}/.test(wordsIn(stored))) return stored;
  return [{ text: showValue(xml, format), struck: stored[0]?.struck ?? look.struck }];
}
