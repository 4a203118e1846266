import type { Attachment } from "postal-mime";
import { formatDay } from "@/lib/base/format";
import type { Finding } from "@/lib/sources/findings";
import { findFormat, findFormatOfType, usualExtension } from "@/lib/sources/formats";
import { isSpeakerName } from "../find-people";
import { writeHeading, writeLines } from "../markdown/write";
import type { Enclosure, RenderInput } from "../rendered";
import { nameEnclosures } from "./archive/name-enclosures";
import { type Draft, fromMetadata, type Part, Refused } from "./draft";
import { htmlToMarkdown } from "./html/html-to-markdown";
import { type Mail, parseMail } from "./mail/parse-mail";
import { splitThread } from "./mail/split-thread";
import { writePlainText } from "./write-plain-text";

/** More are a mailing list. */
const MAX_ADDRESSEES = 30;

export async function read({ bytes, maxFileBytes }: RenderInput): Promise<Draft> {
  const mail = await parseMail(bytes);
  const hasNoHeaders = bytes[0] === 0x0a || bytes[0] === 0x0d;
  if (!hasNoHeaders && !mail.headers.some(({ key }) => /^(?:from|to|subject|date|content-type)$/.test(key))) {
    throw new Refused("The file is not a mail: it has no sender, subject or date. Check its extension and encoding.");
  }
  if (/pkcs7-mime|multipart\/encrypted/i.test(mail.headers.find(({ key }) => key === "content-type")?.value ?? "")) {
    throw new Refused("The mail is encrypted or sealed. Save a decrypted copy from your mail program and add that.");
  }
  const fields = [["From", mail.sender], ...mail.addressees, ["Date", mail.day && formatDay(mail.day)]];
  const header = fields.flatMap(([label, value]) => (value ? [`${label}: ${value}`] : [])).join("\n");
  const parts: Part[] = [
    { markdown: writeHeading(1, mail.subject), voice: "silent" },
    { markdown: writeLines(header), voice: "silent" },
    ...writeBody(mail),
  ];
  const dated = fromMetadata([["date", mail.day]]);
  const declared = [
    ...fromMetadata([
      ["title", mail.subject],
      ["author", mail.sender],
    ]),
    ...dated,
  ];
  const enclosures = mail.attachments.map((attachment) => enclose(attachment, dated, maxFileBytes));
  const people = mail.addressees.flatMap(([, names]) => names.split(", ")).filter((name) => /\S \S/.test(name));
  return {
    parts,
    declared,
    people: people.filter(isSpeakerName).slice(0, MAX_ADDRESSEES),
    enclosures: nameEnclosures(enclosures),
  };
}

/** The plain body marks quotes more reliably, so the HTML is read only for its tables or when the plain one is a stub. */
function writeBody({ html, text, sender }: Mail): Part[] {
  const rich = html && htmlToMarkdown(html);
  const isStub = text.trim().length < rich.replace(/\]\([^()]*\)/g, "").length / 2;
  const markdown = isStub || rich.includes("| --- |") ? rich : "";
  return splitThread(markdown || text.replace(/ ?<mailto:[^<>]*>/g, ""), sender, Boolean(markdown)).map(
    ({ voice, depth, lines }) => {
      const joined = lines.join("\n");
      const written = markdown
        ? joined.trim()
        : voice === "silent"
          ? writeLines(joined)
          : restoreLinks(writePlainText(joined).trim());
      const isQuoted = depth > 0 || (voice !== "silent" && voice.repeated);
      return { markdown: isQuoted && written ? written.replace(/^/gm, "> ") : written, voice };
    },
  );
}

/** Outlook and Apple Mail write a link's address after its words, in the middle of the sentence. */
function restoreLinks(markdown: string): string {
  return markdown.replace(/(?<!\S)([^\s<>[\]]+) ?<(https?:[^\s<>()]+)>/g, (_, word: string, address: string) =>
    word.startsWith("http") ? word : `[${word}](${address})`,
  );
}

function enclose(attachment: Attachment, findings: Finding[], maxFileBytes: number): Enclosure {
  const { filename, mimeType, content, disposition, contentId } = attachment;
  const format = findFormatOfType(mimeType);
  const given = filename?.replace(/[\\/]/g, "-") || "attachment";
  const name = format && !findFormat(given) && !/\.\w{1,5}$/.test(given) ? given + usualExtension(format) : given;
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
  if (bytes.length > maxFileBytes) return { name, bytes: null };
  if (mimeType.startsWith("image/") && (disposition !== "attachment" || contentId)) {
    return { name, bytes, refusal: { refusal: "skipped", reason: "It is a picture in the mail's text." } };
  }
  return { name, bytes, findings };
}
