import { formatDay } from "@/lib/base/format";
import { isSpeakerName } from "../../find-people";
import { writeHeading, writeLines } from "../../markdown/write";
import { type Draft, fromMetadata, type Part, type ReaderInput } from "../draft";
import { REASONS } from "./find-discarded";
import { listEnclosures } from "./list-files";
import type { Mail } from "./mail";
import { writeBody } from "./write-body";

/** More are a mailing list. */
const MAX_ADDRESSEES = 30;

export function writeMail(mail: Mail, { maxFileBytes, keepPicture }: ReaderInput): Draft {
  const { subject, sender, day, to, cc } = mail;
  const fields = { From: sender, To: to.join(", "), Cc: cc.join(", "), Date: day && formatDay(day) };
  const header = Object.entries(fields).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []));
  const body = writeBody(mail, keepPicture);
  const parts: Part[] = [
    { markdown: writeHeading(1, subject), voice: "silent" },
    { markdown: writeLines(header.join("\n")), voice: "silent" },
    ...body.parts,
  ];
  return {
    parts,
    declared: fromMetadata([
      ["title", subject],
      ["author", sender],
      ["date", day],
    ]),
    people: [...to, ...cc].filter((name) => /\S \S/.test(name) && isSpeakerName(name)).slice(0, MAX_ADDRESSEES),
    unread: [...(mail.unread ?? [])],
    warnings: [...body.warnings, ...(mail.isDraft ? [REASONS.draft] : [])],
    enclosures: listEnclosures(mail, maxFileBytes),
  };
}
