import { toDay } from "@/lib/sources/dates";
import { bufferOf } from "./decode-text";
import { type Draft, fromMetadata, type ReaderInput } from "./draft";
import { readFonts, readPlainText } from "./rtf/characters";
import { readColours } from "./rtf/colours";
import { readStyles } from "./rtf/formatting";
import { findGroups, findParam, type Group, parseRtf } from "./rtf/parse-rtf";
import { readLists } from "./rtf/read-lists";
import { readStory } from "./rtf/read-story";
import { Notes } from "./word/notes";
import { Omissions } from "./word/omissions";
import { writeDocument } from "./word/write-document";

const CUT_SHORT = "The end of the document was not read: the file is cut short.";

export function read({ bytes, keepPicture }: ReaderInput): Draft {
  const { root, isComplete } = parseRtf(bufferOf(bytes).toString("latin1"));
  const fonts = readFonts(root);
  const [notes, omissions] = [new Notes(), new Omissions()];
  const document = {
    fonts,
    colours: readColours(root),
    styles: readStyles(root, fonts),
    lists: readLists(root, fonts),
    notes,
    omissions,
    keepPicture,
  };
  const body = readStory(root, document);

  const [info] = findGroups(root, "info");
  const property = (name: string): Group | undefined => findGroups(info, name)[0];
  const spelling = { fallback: findParam(root, "uc") ?? 1 };
  const created = (word: string): number => findParam(property("creatim"), word) ?? 0;
  return {
    parts: writeDocument(body, notes.list()),
    unread: [...omissions.describe(), ...(isComplete ? [] : [CUT_SHORT])],
    stamped: fromMetadata([
      ["title", readPlainText(property("title"), fonts, spelling)],
      ["date", toDay(created("yr"), created("mo"), created("dy"))],
      ["author", readPlainText(property("author"), fonts, spelling)],
    ]),
  };
}
