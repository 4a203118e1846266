import type { FieldsData } from "@kenjiuno/msgreader";
import library from "@kenjiuno/msgreader/lib/MsgReader.js";
import iconv from "iconv-lite";
import { bufferOf } from "../decode-text";
import { viewOf } from "./compound-file";

// It is CommonJS with a default export, which bundlers and Node unwrap differently.
const MsgReader = (library as unknown as { default?: typeof library }).default ?? library;

/** The code pages whose names are not their numbers. */
const ENCODINGS: Record<number, string> = {
  1200: "utf-16le",
  20127: "cp1252",
  20866: "koi8-r",
  21866: "koi8-u",
  28591: "cp1252",
  51932: "euc-jp",
  51949: "euc-kr",
  54936: "gb18030",
  65001: "utf-8",
};
/** Windows' code page for each language that does not use 1252, by the low bits of a locale's id. */
const LANGUAGES: Record<number, readonly number[]> = {
  874: [0x1e],
  932: [0x11],
  949: [0x12],
  1250: [0x05, 0x0e, 0x15, 0x18, 0x1a, 0x1b, 0x24],
  1251: [0x02, 0x19, 0x22, 0x23],
  1253: [0x08],
  1254: [0x1f],
  1255: [0x0d],
  1256: [0x01, 0x29],
  1257: [0x25, 0x26, 0x27],
};
const ISO_2022_JP = [50220, 50221, 50222];

/** A message's properties. Older files keep their strings in a code page that is known only once they are read. */
export function readFields(bytes: Uint8Array): FieldsData {
  const read = (ansiEncoding?: string): FieldsData => {
    const reader = new MsgReader(viewOf(bytes));
    reader.parserConfig = { includeRawProps: true, ansiEncoding };
    return reader.getFileData();
  };
  const fields = read();
  const isAnsi = fields.rawProps?.some(({ propertyTag }) => propertyTag?.endsWith("001e"));
  return isAnsi ? read(encodingOf(findCodePage(fields))) : fields;
}

function findCodePage({ messageCodepage, messageLocaleId = 0, internetCodepage = 1252 }: FieldsData): number {
  const byLocale = Object.keys(LANGUAGES).find((page) => LANGUAGES[Number(page)]?.includes(messageLocaleId & 0x3ff));
  if (messageCodepage || byLocale) return messageCodepage || Number(byLocale);
  if (ISO_2022_JP.includes(internetCodepage)) return 932;
  // The mail travelled in UTF-8, which these strings are never in.
  return internetCodepage === 65001 ? 1252 : internetCodepage;
}

function encodingOf(codePage: number): string {
  return [ENCODINGS[codePage] ?? `cp${codePage}`].find(iconv.encodingExists) ?? "cp1252";
}

export function decodeCodePage(bytes: Uint8Array, codePage: number): string {
  if (ISO_2022_JP.includes(codePage)) return new TextDecoder("iso-2022-jp").decode(bytes);
  return iconv.decode(bufferOf(bytes), encodingOf(codePage));
}

/** A property that the library has no name for, by its tag or, for a named one, its long id. */
export function findProperty({ rawProps = [] }: FieldsData, id: string): unknown {
  return rawProps.find(({ propertyTag, propertyLid }) => (propertyLid ?? propertyTag) === id)?.value;
}
