import { type Format, usualExtension } from "@/lib/sources/formats";
import { bufferOf } from "./decode-text";
import { Refused } from "./draft";

const OFFICE: readonly Format[] = ["docx", "pptx", "xlsx"];
const ZIPPED: readonly Format[] = [...OFFICE, "odt", "odp", "ods", "epub", "zip"];

const SIGNATURES: readonly { start: RegExp; what: string; formats: readonly Format[] }[] = [
  { start: /^\s*%PDF-\d/, what: "a PDF", formats: ["pdf"] },
  { start: /^PK[^ -~]{2}/, what: "a zip archive or an Office file", formats: ZIPPED },
  { start: /^\s*\{\\rtf/, what: "an RTF document", formats: ["rtf"] },
  { start: /^\xd0\xcf.\xe0/, what: "in an old Office format (.doc, .xls, .ppt or .msg)", formats: ["msg"] },
  { start: /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, what: "a picture", formats: ["picture"] },
];

/** Refuses a file whose first bytes show that it is not what its name says. */
export function checkSignature(format: Format, bytes: Uint8Array): void {
  const head = bufferOf(bytes).toString("latin1", 0, 1024);
  const found = SIGNATURES.find(({ start }) => start.test(head));
  if (found?.formats.includes(format)) return;
  if (found && OFFICE.includes(format) && bufferOf(bytes).includes("EncryptedPackage", 0, "utf16le")) {
    throw new Refused("The file is encrypted with a password. Save a copy without one and add that.");
  }
  const isBinary =
    format === "rtf" || format === "msg" || ZIPPED.includes(format) || (format === "pdf" && !head.includes("%PDF-"));
  if (!found && !isBinary) return;
  const what = found?.what ?? (/<(?:!doctype html|html)/i.test(head) ? "a web page" : "damaged, or of another type");
  const extension = usualExtension(format);
  throw new Refused(`The file is not a real ${extension} file: it is ${what}. Save or rename it and add it again.`);
}
