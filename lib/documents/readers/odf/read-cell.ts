import { isBlank, joinRich, type Rich, type TextRun, wordsIn } from "../../markdown/rich";
import { attribute, child, children, type XmlElement } from "../archive/xml";
import type { Cell } from "../tables/cell";
import { toLines } from "./read-blocks";
import { readDrawing } from "./read-drawing";
import { readInlines } from "./read-inlines";
import type { Reading } from "./reading";
import { showValue } from "./show-value";
import { findSetting, type Style } from "./styles";
import { toFormatCode } from "./to-format-code";

/** A sheet's cell as it is shown, with the tick boxes that lie on it and its comment. Null for an empty one. */
export function readCell(xml: XmlElement, style: Style, reading: Reading): Cell | null {
  const { bold, italic: _italic, ...look } = style.look;
  const lines = children(xml, "p").map((line) => readInlines(line, look, reading).runs);
  const shown = showCell(xml, lines, style, reading);
  const controls = children(xml, "control").flatMap((control) => readDrawing(control, reading).runs);
  const comment = toLines(reading.readBlocks(child(xml, "annotation")));
  const text = joinRich([controls, shown, isBlank(comment) ? [] : joinRich([" (Comment: ", comment, ")"])]);
  if (isBlank(text)) return null;
  const fill = findSetting(style, "background-color", "table-cell-properties");
  return { text, isBold: bold, fill: fill === "transparent" ? undefined : fill };
}

/** Programs store each cell's text as they show it, but a date's may leave its century or its order in doubt. */
function showCell(xml: XmlElement, lines: readonly TextRun[][], style: Style, { document }: Reading): Rich {
  const stored = joinRich(lines, "\n");
  const isDate = attribute(xml, "date-value") !== undefined && attribute(xml, "value-type") === "date";
  if (lines.length > 0 && (!isDate || isBlank(stored))) return stored;
  const format = toFormatCode(findSetting(style, "data-style-name"), document.styles);
  // The stored text has the month's name in the sheet's own language.
  if (format?.includes("mmm") && /\d{4}/.test(wordsIn(stored))) return stored;
  return [{ text: showValue(xml, format), struck: stored[0]?.struck ?? style.look.struck }];
}
