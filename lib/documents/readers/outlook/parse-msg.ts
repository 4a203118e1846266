import type { FieldsData } from "@kenjiuno/msgreader";
import { countOf } from "@/lib/base/format";
import { type ReaderInput, Refused } from "../draft";
import { type Attachment, explainSealed, type Mail } from "../mail/mail";
import { parseMail } from "../mail/parse-mail";
import { personOf, toHeaderLine } from "../mail/person-of";
import { CONTENT, listAttached, toOuterMessage } from "./attached";
import { type Folder, readCompoundFile, writeCompoundFile } from "./compound-file";
import { readBody } from "./read-body";
import { findProperty, readFields } from "./read-fields";

export type OutlookItem = {
  readonly root: Folder;
  readonly fields: FieldsData;
  readonly mail: Mail;
  /** Where the attachments are: the names of their folders, or within one signed MIME message. */
  readonly holders: readonly string[] | "signed";
};

const UNSENT = 0x8;
const ON_BEHALF_OF = ["0042001f", "0042001e"];

export async function parseMsg(input: ReaderInput): Promise<OutlookItem> {
  const root = readCompoundFile(input.bytes);
  if (![...root.files.keys()].some((name) => name.startsWith("__substg1.0_"))) {
    throw new Refused("The file is not an Outlook message: it is in another old Office format. Check its extension.");
  }
  const fields = readFields(input.bytes);
  const { messageClass = "", recipients = [], messageFlags = 0 } = fields;
  const isSigned = /MultipartSigned/i.test(messageClass);
  if (/\.(?:SMIME|rpmsg)/i.test(messageClass) && !isSigned) throw explainSealed();
  const sent = await parseMail(Buffer.from(`${fields.headers?.replace(/^Microsoft Mail.*\s+/, "") ?? ""}\n\n`));
  const attached = listAttached(root).map(([name, folder], at) => ({
    name,
    attachment: readAttachment(fields.attachments?.[at], folder, root),
  }));
  const files = attached.flatMap(({ name, attachment }) => (attachment ? [{ name, attachment }] : []));
  const objects = attached.length - files.length;
  const signed = isSigned && files[0]?.attachment.bytes ? await parseMail(files[0].attachment.bytes) : null;
  const body = signed ? { text: signed.text, html: signed.html } : await readBody(fields, input);
  const namesOf = (type: string): string[] =>
    recipients.flatMap(({ recipType = "to", name, smtpAddress, email }) =>
      recipType === type ? nameOf(name, smtpAddress ?? email) || [] : [],
    );
  const [represented] = ON_BEHALF_OF.flatMap((tag) => findProperty(fields, tag)?.toString() || []);
  const mail: Mail = {
    ...body,
    subject: toHeaderLine(fields.subject ?? sent.subject),
    sender: nameOf(represented ?? fields.senderName, fields.senderSmtpAddress ?? fields.senderEmail) || sent.sender,
    day: sent.day ?? dayOf(fields.clientSubmitTime ?? fields.messageDeliveryTime),
    to: namesOf("to"),
    cc: namesOf("cc"),
    attachments: signed?.attachments ?? files.map(({ attachment }) => attachment),
    isDraft: (messageFlags & UNSENT) !== 0,
    unread: [
      ...(body.unread ?? []),
      ...(objects > 0 ? [`${countOf(objects, "embedded object")} could not be read.`] : []),
    ],
  };
  return { root, fields, mail, holders: signed ? "signed" : files.map(({ name }) => name) };
}

/** Within one Exchange server, an address is a path in its directory, such as "/O=FIRM/CN=ANA". */
function nameOf(name = "", address = ""): string {
  const withoutPath = (text: string): string => (/^\/o=/i.test(text) ? "" : text);
  return personOf(`${withoutPath(name)} <${withoutPath(address)}>`);
}

export function dayOf(time: string | undefined): string | null {
  const year = new Date(time ?? "").getUTCFullYear();
  // Outlook writes the year 4501 for none.
  return year > 1601 && year < 4500 ? new Date(time ?? "").toISOString().slice(0, 10) : null;
}

/** Null for another program's object, which only that program can show. */
function readAttachment(fields: FieldsData | undefined, { files, folders }: Folder, root: Folder): Attachment | null {
  const { fileName, fileNameShort, name, attachMimeTag = "", pidContentId, attachmentHidden } = fields ?? {};
  const inner = folders.get(CONTENT.folder);
  if (!inner) {
    return {
      name: fileName || fileNameShort || name,
      type: attachMimeTag,
      bytes: files.get(CONTENT.file) ?? null,
      id: pidContentId,
      role: attachmentHidden ? "resource" : "file",
    };
  }
  if (![...inner.files.keys()].some((file) => file.startsWith("__substg1.0_"))) return null;
  const title = toHeaderLine(name || fields?.innerMsgContentFields?.subject || "message").replace(/\.msg$/i, "");
  const role = attachmentHidden ? "internal" : "file";
  return { name: `${title}.msg`, type: "", bytes: writeCompoundFile(toOuterMessage(inner, root)), role };
}
