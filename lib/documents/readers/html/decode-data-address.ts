import { unescape as decodePercents } from "node:querystring";

/** The bytes that a `data:` address holds. */
export function decodeDataAddress(address: string): Uint8Array {
  const comma = address.indexOf(",");
  const content = decodePercents(address.slice(comma + 1));
  return Buffer.from(content, /;base64$/i.test(address.slice(0, comma)) ? "base64" : "utf8");
}
