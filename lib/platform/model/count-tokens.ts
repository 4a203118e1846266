const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

/** About what a model counts for a picture of two million pixels. */
export const PICTURE_TOKENS = 2500;

const countIn = (text: string, pattern: RegExp): number => text.length - text.replace(pattern, "").length;

/** Most tokenisers give about four bytes of UTF-8 to a token. */
export function likelyTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** What the most frugal tokeniser would need. */
export function fewestTokens(text: string): number {
  const unspaced = countIn(text, UNSPACED);
  return Math.floor(unspaced / 2 + (text.length - unspaced) / 5.5);
}

/** What the most wasteful would: a token for every byte, except in words of the Latin alphabet. */
export function mostTokens(text: string): number {
  const plain = countIn(text, /[a-z ]/gi);
  return Math.ceil(Buffer.byteLength(text) - plain + plain / 3.5);
}
