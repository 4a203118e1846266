import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
import { decodeBuffer } from "encoding-sniffer";
import type { RenderInput } from "../rendered";
import { Refused } from "./draft";

const MARK_BYTES = 3;
const HEAD_BYTES = 8192;

/** UTF-8, unless a byte order mark, the web server or a page's own markup declares another encoding. */
export function decodeText({ bytes, charset, format }: Pick<RenderInput, "bytes" | "charset" | "format">): string {
  const text = decodeBuffer(bufferOf(bytes), {
    defaultEncoding: "utf-8",
    transportLayerEncodingLabel: charset,
    maxBytes: format === "html" ? HEAD_BYTES : MARK_BYTES,
  });
  if (text.includes("\0") || (text.includes("\uFFFD") && !isUtf8(bytes))) {
    throw new Refused("The file's encoding is not UTF-8, or it is not text. Save it as UTF-8 and add it again.");
  }
  return stripVTControlCharacters(text).replace(/\r\r?\n|\r/g, "\n");
}

/** The same memory, not a copy. */
export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
