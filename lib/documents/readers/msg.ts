import { writeCalendar } from "./calendar/write-calendar";
import { writeDescription } from "./calendar/write-description";
import { type Draft, fromMetadata, type ReaderInput, Refused } from "./draft";
import { explainDiscardedFolder } from "./mail/find-discarded";
import { listEnclosures } from "./mail/list-files";
import { writeMail } from "./mail/write-mail";
import { dayOf, parseMsg } from "./outlook/parse-msg";
import { isPrivate, listEntries } from "./outlook/read-appointment";

export async function read(input: ReaderInput): Promise<Draft> {
  const reason = explainDiscardedFolder(input.name);
  if (reason) throw new Refused(reason, "skipped");
  const { fields, mail } = await parseMsg(input);
  const { messageClass = "" } = fields;
  if (/^IPM\.(?:Contact|DistList)/i.test(messageClass)) {
    throw new Refused("It is an Outlook contact. Ibid reads Outlook's messages, appointments and tasks.", "skipped");
  }
  const entries = listEntries(fields, mail);
  const [first] = entries;
  if (!first) return writeMail(mail, input);
  if (isPrivate(fields)) throw new Refused("1 private entry was left out.", "skipped");

  const changed = mail.day ?? dayOf(fields.lastModificationTime) ?? undefined;
  const description = writeDescription(mail, first.state === "cancelled", input.keepPicture);
  const described = entries.map((entry) => ({ entry, changed, description: entry === first ? description : [] }));
  return {
    parts: writeCalendar("", described),
    isLog: true,
    declared: fromMetadata([
      ["title", mail.subject],
      ["author", mail.sender],
      ["date", changed],
    ]),
    unread: [...(mail.unread ?? [])],
    enclosures: listEnclosures(mail, input.maxFileBytes),
  };
}
