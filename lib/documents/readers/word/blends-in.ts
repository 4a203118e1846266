/** The colour of a page that nothing colours. */
export const PAPER = "FFFFFF";

/**
 * Whether letters have the very colour of what lies behind them. Colours are six hexadecimal digits, and anything
 * else is not known: white words that may lie on a shape, a picture or a table's fill are read.
 */
export function blendsIn(colour: string | undefined, ground: string | undefined): boolean {
  return colour !== undefined && /^#?[\da-f]{6}$/i.test(colour) && spell(colour) === spell(ground ?? "");
}

const spell = (colour: string): string => colour.replace("#", "").toUpperCase();

/** Such letters still take up room, and so part the words on either side. */
export function toBlank(text: string): string {
  return text.includes("\n") ? "\n" : text && " ";
}
