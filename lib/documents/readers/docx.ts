import path from "node:path";
import { listRelations, openPackage, type Package, readOfficeProperties } from "./archive/open-package";
import { attribute, child, childElements, isTrue, type XmlElement } from "./archive/xml";
import type { Context } from "./docx/context";
import { Fields } from "./docx/fields";
import { findPaper } from "./docx/find-ground";
import { readNumbering } from "./docx/numbering";
import { openStory, type Story } from "./docx/open-story";
import { readBlocks } from "./docx/read-blocks";
import { readStyles } from "./docx/styles";
import { type Draft, type ReaderInput, Refused } from "./draft";
import { type NoteKind, type NoteMark, Notes } from "./word/notes";
import { Omissions } from "./word/omissions";
import { writeDocument } from "./word/write-document";

const MAIN_PART = /^word\/document[^/]*\.xml$/;

type NotesPart = { readonly story: Story; readonly unread: Map<string | undefined, XmlElement> };

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const file = await openPackage(bytes, "Word document", MAIN_PART);
  const named = [...(await listRelations(file, "")).values(), ...file.names];
  const story = await openStory(file, named.find((name) => MAIN_PART.test(name)) ?? "");
  const body = child(story.root, "body");
  if (!body) throw new Refused("The .docx file is damaged: it has no body. Save or download it again and add it.");

  const notes = new Notes();
  const noteParts: Record<NoteKind, NotesPart> = {
    footnote: await openNotes(file, findPart(story, "footnotes")),
    endnote: await openNotes(file, findPart(story, "endnotes")),
    comment: await openNotes(file, findPart(story, "comments")),
  };
  const readNote = (kind: NoteKind, reference: XmlElement): NoteMark[] => {
    const { story, unread } = noteParts[kind];
    const note = unread.get(attribute(reference, "id"));
    // Each is read once, so that one which refers to itself comes to an end.
    if (!unread.delete(attribute(reference, "id"))) return [];
    const blocks = readBlocks(note, { ...context, story, fields: new Fields() });
    if (!isTrue(attribute(reference, "customMarkFollows"))) return [notes.add(kind, blocks, attribute(note, "author"))];
    notes.addUnnumbered(kind, blocks);
    return [];
  };
  const context: Context = {
    styles: readStyles(childElements(await file.findXml(findPart(story, "styles")))[0]),
    countParagraph: readNumbering(childElements(await file.findXml(findPart(story, "numbering")))[0]),
    omissions: new Omissions(),
    keepPicture,
    readNote,
    readTextBox: (content, outer) =>
      readBlocks(content, { ...outer, fields: new Fields(), formatting: [], ground: undefined }),
    replaced: new Map(),
    story,
    fields: new Fields(),
    formatting: [],
    ground: await findPaper(file, story),
  };
  const parts = writeDocument(readBlocks(body, context), notes.list());
  return { parts, unread: context.omissions.describe(), stamped: await readOfficeProperties(file) };
}

/** Some programs number their parts, as in "styles2.xml". */
function findPart({ targets }: Story, name: string): string {
  const isNamed = (target: string): boolean => path.posix.basename(target).replace(/\d*\.xml$/, "") === name;
  return [...targets.values()].find((target) => target.endsWith(".xml") && isNamed(target)) ?? `word/${name}.xml`;
}

async function openNotes(file: Package, part: string): Promise<NotesPart> {
  const story = await openStory(file, part);
  return { story, unread: new Map(childElements(story.root).map((note) => [attribute(note, "id"), note])) };
}
