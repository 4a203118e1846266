import iconv from "iconv-lite";
import PostalMime, { type Address, decodeWords, type Attachment as MimePart } from "postal-mime";
import { readDate } from "../../metadata/read-date";
import type { Attachment, Mail } from "./mail";
import { personOf, toHeaderLine } from "./person-of";

/** `headers` has the first value of each, by its name in lower case. */
export type MimeMail = Mail & { readonly headers: ReadonlyMap<string, string> };

export async function parseMail(bytes: Uint8Array): Promise<MimeMail> {
  const mail = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const headers = new Map(mail.headers.toReversed().map(({ key, value }) => [key, value]));
  // Archives of mailing lists scramble the address, and keep the name after it in the old way.
  const commented = /^[^<>"()]+ \(([^()]+)\)$/.exec(headers.get("from") ?? "")?.[1];
  return {
    headers,
    subject: toHeaderLine(mend(mail.subject)),
    sender: commented ? personOf(mend(decodeWords(commented))) : (namesOf(mail.from && [mail.from])[0] ?? ""),
    day: readDate(headers.get("date") ?? "")?.day ?? null,
    to: namesOf(mail.to),
    cc: namesOf(mail.cc),
    text: mend(mail.text),
    html: mend(mail.html),
    attachments: mail.attachments.map(toAttachment),
  };
}

function namesOf(list: readonly Address[] = []): string[] {
  return list.map(({ name, address = "" }) => personOf(mend(name)) || toHeaderLine(address)).filter(Boolean);
}

function toAttachment({ filename, mimeType, content, disposition, contentId, related }: MimePart): Attachment {
  return {
    name: mend(filename ?? ""),
    type: mimeType,
    bytes: typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content),
    id: contentId?.replace(/^<|>$/g, ""),
    role: disposition === "attachment" ? "file" : related ? "resource" : disposition === "inline" ? "text" : "file",
  };
}

/** Node 20 decodes Windows-1252 as Latin-1, which turns the euro sign and curly quotes into control codes. */
export function mend(text = ""): string {
  return text
    .replace(/[\u0080-\u009f]/g, (code) => iconv.decode(Buffer.from(code, "latin1"), "windows-1252"))
    .replace(/\r\n?/g, "\n");
}
