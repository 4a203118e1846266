import { type Draft, type ReaderInput, Refused } from "./draft";
import { explainDiscardedFolder, findDiscarded, REASONS } from "./mail/find-discarded";
import { explainSealed } from "./mail/mail";
import { parseMail } from "./mail/parse-mail";
import { writeMail } from "./mail/write-mail";

export async function read(input: ReaderInput): Promise<Draft> {
  const mail = await parseMail(input.bytes);
  const hasNoHeaders = input.bytes[0] === 0x0a || input.bytes[0] === 0x0d;
  if (!hasNoHeaders && !["from", "to", "subject", "date", "content-type"].some((name) => mail.headers.has(name))) {
    throw new Refused("The file is not a mail: it has no sender, subject or date. Check its extension and encoding.");
  }
  if (/pkcs7-mime|multipart\/encrypted/i.test(mail.headers.get("content-type") ?? "")) throw explainSealed();
  const discarded = findDiscarded(mail.headers);
  // A draft that was saved as a file of its own was chosen by someone, unlike one that lies in a mailbox.
  const reason = discarded && discarded !== "draft" ? REASONS[discarded] : explainDiscardedFolder(input.name);
  if (reason) throw new Refused(reason, "skipped");
  return writeMail({ ...mail, isDraft: discarded === "draft" }, input);
}
