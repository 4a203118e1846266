import { countOf } from "@/lib/base/format";
import { bufferOf } from "../decode-text";

/** Decoding a larger picture could exhaust the memory. */
export const MOST_PIXELS = 150_000_000;

/**
 * Names the pictures that pdf.js passes over, of which it says nothing. A picture is a stream, and a stream's
 * dictionary is never compressed or encrypted, so its size can be read from the file's bytes.
 */
export function describeOversized(bytes: Uint8Array): string[] {
  const sizes = bufferOf(bytes)
    .toString("latin1")
    .matchAll(/\/(Width|Height)\s+(\d+)(?:(?!stream)[\s\S]){0,400}?\/(?!\1)(?:Width|Height)\s+(\d+)/g);
  const { length } = [...sizes].filter(([, , one, other]) => Number(one) * Number(other) > MOST_PIXELS);
  return length > 0
    ? [`${countOf(length, "picture")} of over ${MOST_PIXELS / 1e6} million pixels could not be shown.`]
    : [];
}
