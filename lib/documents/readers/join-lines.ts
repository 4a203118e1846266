const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;

/** Whether the text's first character is of a script that is written without spaces. */
export function isUnspaced(text: string): boolean {
  return UNSPACED.test(text.slice(0, 1));
}

/** What stands between two lines of one paragraph. */
export function glueBetween(before: string, after: string): string {
  return isUnspaced(before.slice(-1)) && isUnspaced(after) ? "" : " ";
}
