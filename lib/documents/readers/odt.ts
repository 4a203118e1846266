import { attribute, childElements, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { openDocument } from "./odf/open-document";
import { readBlocks } from "./odf/read-blocks";
import { isDrawing } from "./odf/read-drawing";
import { Reading } from "./odf/reading";
import { PAPER } from "./word/blends-in";
import { writeDocument } from "./word/write-document";

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const document = await openDocument(bytes, "text");
  const reading = new Reading(document, keepPicture, readBlocks);
  const isBare = !document.styles.paintsPages && !hasFloats(document.body) && !hasFloats(document.styles.masters);
  const ground = isBare ? PAPER : undefined;
  const parts = writeDocument(reading.readBlocks(document.body, { look: { ground } }), reading.notes.list());
  return { parts, unread: reading.omissions.describe(), stamped: document.stamped };
}

/** Whether some drawing is not set in a line, and so may lie behind text. */
function hasFloats(parent: XmlElement | undefined): boolean {
  return childElements(parent).some((one) =>
    isDrawing(one) ? attribute(one, "anchor-type") !== "as-char" : hasFloats(one),
  );
}
