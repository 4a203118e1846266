import { type Rich, type TextRun, tickBox } from "../../markdown/rich";
import { findTextFrame, showNumber } from "../tables/show-number";
import { fromSymbolFont } from "../word/symbols";
import type { StoredCell } from "./read-cells";
import { type Font, type Style, WHITE } from "./read-styles";

export type Shown = { readonly text: Rich; readonly hidesSome: boolean };

/** `isOnWhite` unless something else, such as a table's style, may colour a cell that has no fill. */
export function showCell(cell: StoredCell, date1904: boolean, isOnWhite: boolean): Shown {
  const { value, style, changes = [], icon } = cell;
  const changed = <T>(read: (change: Style) => T | undefined): T | undefined =>
    changes.map(read).find((setting) => setting !== undefined);
  const format = changed((change) => change.format) ?? style.format ?? 0;
  const ground = changed(({ fill }) => fill) ?? style.fill ?? (isOnWhite ? WHITE : undefined);
  const [struck, colour] = [changed(({ font }) => font.struck), changed(({ font }) => font.colour)];
  if (icon?.isAlone) return { text: icon.text, hidesSome: false };
  if (typeof value === "boolean" && style.isCheckBox) return { text: [tickBox(value)], hidesSome: false };

  const stored = spell(value, format, date1904);
  const href = cell.href && /^(?:https?|mailto):/i.test(cell.href) ? cell.href : undefined;
  const seen = stored.filter(({ font = style.font }) => !ground || (colour ?? font.colour) !== ground);
  const runs = seen.map(({ text, font = style.font }): TextRun => {
    return { text: inFont(font.name, text), struck: struck ?? font.struck, script: font.script, href };
  });
  // A format that leaves out zeros hides nothing.
  const isFormattedAway = value !== 0 && stored.every(({ text }) => !text);
  const hidesSome = isFormattedAway || (seen.length < stored.length && value !== 0);
  if (icon) runs.unshift({ text: `${icon.text} ` });
  const isPlain = runs.every((run) => !run.struck && !run.script && !run.href);
  return { text: isPlain ? runs.map(({ text }) => text).join("") : runs, hidesSome };
}

/** Marlett draws the parts of windows, and its tick is a common way to mark a cell. */
function inFont(name: string | undefined, text: string): string {
  return name === "Marlett" ? text.replace(/[ab]/g, "✓").replaceAll("r", "✗") : fromSymbolFont(name, text);
}

function spell(
  value: StoredCell["value"],
  format: string | number,
  date1904: boolean,
): { text: string; font?: Font }[] {
  if (typeof value === "number") return [{ text: showNumber(value, format, date1904) }];
  const frame = findTextFrame(format);
  if (!frame) return [];
  if (typeof value === "object") return [{ text: frame[0] }, ...value, { text: frame[1] }].filter(({ text }) => text);
  return [{ text: typeof value === "boolean" ? `${value}`.toUpperCase() : frame.join(value) }];
}
