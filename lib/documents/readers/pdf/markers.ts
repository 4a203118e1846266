const BULLET = "[•◦▪▫■●○‣∙·*–➢➤►▶◆♦❖⬧⯈⮚\\ue000-\\uf8ff-]";
const DIGITS = "[\\d٠-٩۰-۹]{1,3}";
const LETTERS = "(?:[a-zA-Zא-ת]|[ivx]{2,5}|[IVX]{2,5})";

/** What opens a list's item: a bullet, or its number, which is captured. */
export const MARKER = new RegExp(`^(?:${BULLET}|(${DIGITS}[.)]|\\(${DIGITS}\\)))(?=\\s|$)`);
/** A number that may as well be an initial or an amount, and so marks an item only among others of its kind. */
export const WEAK_MARKER = new RegExp(
  `^(?:${LETTERS}[.)]|\\(${LETTERS}\\)|\\d{1,2}(?:\\.\\d{1,2}){1,4}\\.?(?=$| [\\p{Lu}\\p{Lo}]))(?=\\s|$)`,
  "u",
);
/** A label and the start of its value. */
export const FIELD = /^\p{Lu}[\p{L} ]{1,20}: /u;
export const BOX = /^[☐□◻☑☒]/;

/** The marker that opens the text, of any kind. */
export function findMarker(text: string): string | undefined {
  return (MARKER.exec(text) ?? WEAK_MARKER.exec(text) ?? BOX.exec(text))?.[0];
}
