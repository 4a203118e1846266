import { FUNCTION_WORDS } from "@/lib/base/note-words";

/** An item's number that Markdown cannot count, and that therefore opens its words: "(a)", "iv." or "2.1". */
const MARKER =
  /^(?:\d{1,2}(?:\.\d{1,2}){1,5}(?:\.|(?= \p{Lu}\p{Ll}))|\(?(?:[ivx]{2,6}|[IVX]{2,6}|[a-zA-Z]|\d{1,3})[.)])/u;

export function isMarker(text: string): boolean {
  return MARKER.exec(text)?.[0] === text;
}

/** What an item says. In "J. Okoro leads Kestrel" the letter is an initial, and stays. */
export function withoutMarker(text: string): string {
  const [marker = ""] = MARKER.exec(text) ?? [];
  const [, next] = /^ ([^\s:]+)/.exec(text.slice(marker.length)) ?? [];
  const isInitial = /^[A-Z]\.$/.test(marker) && !FUNCTION_WORDS.has(next?.toLowerCase() ?? "");
  return next && !isInitial ? text.slice(marker.length + 1) : text;
}
