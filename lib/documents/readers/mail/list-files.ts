import { unescape as unescapeAddress } from "node:querystring";
import type { Finding } from "@/lib/sources/findings";
import { findFormat, findFormatOfType, usualExtension } from "@/lib/sources/formats";
import type { Enclosure } from "../../rendered";
import { nameEnclosures } from "../archive/name-enclosures";
import { bufferOf } from "../decode-text";
import { fromMetadata } from "../draft";
import type { Attachment, Mail } from "./mail";

/** An attachment. It is no source when it is part of the text, or repeats the one at the position `copyOf`. */
export type MailFile = Enclosure & { readonly isInText?: boolean; readonly copyOf?: number };

/** Every attachment, in the mail's order. */
export function listFiles(mail: Mail, maxFileBytes: number): MailFile[] {
  const findings = fromMetadata([["date", mail.day]]);
  const named = nameEnclosures(mail.attachments.map((attachment) => enclose(attachment, findings, maxFileBytes)));
  const referred = listReferred(mail.html);
  const invitations = named.map(describeInvitation);
  const firstWith = new Map([...invitations.entries()].toReversed().map(([at, key]) => [key, at]));
  return named.map((file, at) => {
    const attachment = mail.attachments[at] as Attachment;
    const isPlaced = attachment.role !== "file" || referred.has(attachment.id?.toLowerCase() ?? "");
    const first = invitations[at] ? firstWith.get(invitations[at]) : at;
    return {
      ...file,
      isInText: attachment.role === "internal" || (isPicture(attachment) && isPlaced),
      copyOf: first === at ? undefined : first,
    };
  });
}

/** The attachments that are sources of their own. */
export function listEnclosures(mail: Mail, maxFileBytes: number): Enclosure[] {
  return listFiles(mail, maxFileBytes).flatMap(({ isInText, copyOf, ...file }) =>
    isInText || copyOf !== undefined ? [] : file,
  );
}

export function isPicture({ type, name = "" }: Attachment): boolean {
  return type.startsWith("image/") || findFormat(name) === "picture";
}

/** The ids of the attachments that the HTML refers to. */
export function listReferred(html: string): Set<string> {
  return new Set(Array.from(html.matchAll(/cid:[^"'\s<>)]+/gi), ([address]) => idIn(address)));
}

/** What follows "cid:", as it is compared. */
export function idIn(address: string): string {
  return unescapeAddress(address.slice("cid:".length)).toLowerCase();
}

function enclose({ name: own, type, bytes }: Attachment, findings: Finding[], maxFileBytes: number): Enclosure {
  const format = findFormatOfType(type);
  const given = own?.replace(/[\\/]/g, "-") || (format === "ics" ? "invitation" : "attachment");
  const isBare = format && !findFormat(given) && !/\.\w{1,5}$/.test(given);
  const name = isBare ? given + usualExtension(format) : given;
  if (bytes) return bytes.length > maxFileBytes ? { name, bytes: null } : { name, bytes, findings };
  return { name, bytes, refusal: { refusal: "skipped", reason: "The mail links to this file, and does not hold it." } };
}

/** Calendars send an invitation twice, as a form of the body and as a file, not always with the same line breaks. */
function describeInvitation({ name, bytes }: Enclosure): string {
  return bytes && findFormat(name) === "ics" ? bufferOf(bytes).toString("latin1").replace(/\s/g, "") : "";
}
