import type { Draft, ReaderInput } from "./draft";
import { openDocument } from "./odf/open-document";
import { readBlocks } from "./odf/read-blocks";
import { Reading } from "./odf/reading";
import { writeDocument } from "./word/write-document";

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const document = await openDocument(bytes, "text");
  const reading = new Reading(document, keepPicture, readBlocks);
  const parts = writeDocument(reading.readBlocks(document.body), reading.notes.list());
  return { parts, unread: reading.omissions.describe(), stamped: document.stamped };
}
