import { isUtf8 } from "node:buffer";
import { decompressRTF } from "@kenjiuno/decompressrtf";
import type { FieldsData } from "@kenjiuno/msgreader";
import iconv from "iconv-lite";
import rtfParser from "rtf-stream-parser";
import { bufferOf } from "../decode-text";
import type { ReaderInput } from "../draft";
import type { Mail } from "../mail/mail";
import { mend } from "../mail/parse-mail";
import { decodeCodePage } from "./read-fields";

type Body = Pick<Mail, "text" | "html" | "markdown" | "unread">;

const ONLY_PLAIN =
  "The message's formatted text is damaged, so its plain text was read, without struck words or tables.";

/** Outlook keeps the formatted body as HTML, as HTML wrapped in RTF, or as RTF. */
export async function readBody(fields: FieldsData, input: ReaderInput): Promise<Body> {
  const { body, bodyHtml, html, compressedRtf, internetCodepage } = fields;
  const text = mend(body);
  const own = bodyHtml ?? (html && decodeCodePage(html, internetCodepage ?? (isUtf8(html) ? 65001 : 1252)));
  if (own || !compressedRtf?.length) return { text, html: mend(own) };
  try {
    return await readRtf(unpack(compressedRtf), text, input);
  } catch {
    return { text, html: "", unread: [ONLY_PLAIN] };
  }
}

function unpack(compressed: Uint8Array): Buffer {
  // The library would read on past the end, as far as the header says.
  if (bufferOf(compressed).readUInt32LE(0) > compressed.length + 16) throw new RangeError("It is cut short.");
  return Buffer.from(decompressRTF(compressed as unknown as number[]));
}

async function readRtf(bytes: Buffer, text: string, input: ReaderInput): Promise<Body> {
  const [, wrapped] = /\\from(html|text)/.exec(bytes.toString("latin1", 0, 200)) ?? [];
  if (wrapped === "text" && text) return { text, html: "" };
  if (wrapped) {
    // Outlook may set Chinese, Japanese or Korean in a font that it declares as Western.
    const wide = /\\ansicpg(93[26]|949|950)/.exec(bytes.toString("latin1", 0, 200))?.[1];
    const decode = (some: Buffer, page: string): string =>
      iconv.decode(some, wide && page === "cp1252" ? `cp${wide}` : page);
    const options = { decode, warn: () => {}, outlookQuirksMode: true, allowCp0: true };
    const inner = mend(rtfParser.deEncapsulateSync(bytes, options).text.toString());
    return wrapped === "html" ? { text, html: inner } : { text: inner, html: "" };
  }
  const { read } = await import("../rtf");
  const { parts, unread } = await read({ ...input, format: "rtf", bytes });
  return { text, html: "", markdown: parts.map(({ markdown }) => markdown).join("\n\n"), unread };
}
