import { joinRich } from "../../markdown/rich";
import { fromSymbolFont } from "../word/symbols";
import type { Flow } from "../write-flow";

/** Stands for a bullet that may be an empty box, until `settleBullets` has seen its list. */
const SQUARE = "❑";
const TICKS = /^[☑☒✅✔✓✗✘❌]/u;

/** The marker for a slide's bullet that is a box, tick or cross. Any other bullet has none. */
export function readBullet(character: string, font: string | undefined, isFromTemplate: boolean): string | undefined {
  const shown = fromSymbolFont(font, character);
  if (TICKS.test(shown) || character === "☐") return shown;
  if (!/^[☐□◻⬜❏❑]/u.test(shown)) return undefined;
  // Templates and the gallery of bullets offer hollow squares as mere decoration. Wingdings has the gallery's at "q".
  return isFromTemplate || /^[q\uf071❏❑]/u.test(character) ? SQUARE : "☐";
}

/**
 * Settles what the markers of one text mean. A square is an empty box only beside ticks. A tick makes a task only
 * beside boxes, and is otherwise kept before a statement, as in a list of features.
 */
export function settleBullets(blocks: readonly Flow[]): Flow[] {
  const markers = blocks.map((block) => (block.kind === "item" && block.marker) || "");
  const hasTicks = markers.some((marker) => TICKS.test(marker));
  const hasBoxes = markers.some((marker) => marker === SQUARE || /^[☐☑☒]/u.test(marker));
  return blocks.map((block) => {
    if (block.kind !== "item" || !block.marker) return block;
    if (block.marker === SQUARE) return { ...block, marker: hasTicks ? "☐" : undefined };
    if (hasBoxes || !TICKS.test(block.marker)) return block;
    return { ...block, marker: undefined, text: joinRich([block.marker, block.text], " ") };
  });
}
