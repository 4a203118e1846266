import type { TextRun } from "../../markdown/rich";
import type { KeepPicture } from "../draft";
import { toBlank } from "../word/blends-in";
import type { List } from "../word/count-item";
import { drawField, type FormState, findFieldLink } from "../word/fields";
import type { Notes } from "../word/notes";
import type { Omissions } from "../word/omissions";
import type { WordBlock } from "../word/to-block";
import { type Fonts, readCharacters, readPlainText } from "./characters";
import { type Colours, isCamouflaged } from "./colours";
import { applyWord, type Formatting, resolveLook, type Styles } from "./formatting";
import { findGroups, findParam, type Group, isGroup, listGroups, listWords, type Word } from "./parse-rtf";
import { readPicture, readShapeProperties } from "./read-picture";
import { Story } from "./story";

export type RtfDocument = {
  readonly fonts: Fonts;
  readonly colours: Colours;
  readonly styles: Styles;
  readonly lists: ReadonlyMap<number | undefined, List>;
  readonly notes: Notes;
  readonly omissions: Omissions;
  readonly keepPicture: KeepPicture;
  /** Who wrote the next comment. */
  commenter?: string;
};

/** `isNested` is set among the words that describe a row of a table inside another. */
type Reading = {
  readonly document: RtfDocument;
  readonly story: Story;
  readonly isNested?: boolean;
  readonly alt?: string;
};

/** Tables of definitions, running heads, index entries, and the second copies that are kept for older programs. */
const UNSEEN =
  /^(?:fonttbl|colortbl|stylesheet|info|list(?:override)?table|revtbl|(?:header|footer)[lrf]?|a?ftn(?:sepc?|cn)|xe|tcn?|pn|fldinst|objdata|shprslt|nonshppict|nonesttables)$/;
const WRAPPER = /^(?:shppict|cs|do)$/;
/** What a form field's value is when it has only its default. */
const NO_VALUE = 25;

/** The blocks of the body, a note or a text box. */
export function readStory(group: Group, document: RtfDocument, fallback = 1): WordBlock[] {
  const story = new Story(document.lists);
  return story.finish(readItems(group, { fallback, look: {}, layout: {} }, { document, story }).layout);
}

/** Gives the formatting at the group's end. */
function readItems({ items }: Group, outer: Formatting, reading: Reading): Formatting {
  const formatting = { ...outer };
  for (const [at, item] of items.entries()) {
    const text = readCharacters(item, items[at - 1], formatting, reading.document.fonts);
    if (text !== null) show({ text }, formatting, reading);
    else if (isGroup(item)) readGroup(item, formatting, reading);
    else if (typeof item !== "string") readWord(item, formatting, reading);
  }
  return formatting;
}

function show(run: TextRun, formatting: Formatting, { document, story }: Reading): void {
  const { isHidden, isDeleted, style } = resolveLook(formatting);
  if (isDeleted || !(run.text || run.picture)) return;
  const isBlanked = isCamouflaged(formatting, document.colours);
  document.omissions.meetText(run.text, isHidden || isBlanked);
  if (!isHidden) story.addRun(isBlanked ? { text: toBlank(run.text) } : { ...style, ...run });
}

function readWord(word: Word, formatting: Formatting, { document, story, isNested = false }: Reading): void {
  const { layout } = formatting;
  switch (word.word) {
    case "par":
    case "sect":
    case "page": {
      const { isHidden, isDeleted } = resolveLook(formatting);
      const isEmpty = story.isParagraphEmpty;
      if (isEmpty && (isHidden || isDeleted)) story.dropParagraph();
      else if (!isDeleted && !(isEmpty && word.word !== "par")) story.endParagraph(layout);
      break;
    }
    case "cell":
      story.endCell(layout, 1);
      break;
    case "nestcell":
      story.endCell(layout, Math.max(2, layout.depth ?? 0));
      break;
    case "row":
    case "nestrow":
      story.endRow(word.word === "nestrow");
      break;
    default:
      applyWord(formatting, word, document.styles);
      story.shapeRow(word, isNested);
  }
}

function readGroup(group: Group, formatting: Formatting, reading: Reading): void {
  const { document, story } = reading;
  const { name = "" } = group;
  if (name === "listtext" || name === "pntext") story.marker = readPlainText(group, document.fonts, formatting);
  else if (name === "atnauthor") document.commenter = readPlainText(group, document.fonts, formatting).trim();
  else if (name === "nesttableprops") readItems(group, formatting, { ...reading, isNested: true });
  else if (name === "field") readField(group, formatting, reading);
  else if (name === "footnote" || name === "annotation") readNote(group, formatting, reading);
  else if (/^(?:pict|shp|shpgrp|dptxbxtext|object|mmath)$/.test(name)) readObject(group, formatting, reading);
  else if (WRAPPER.test(name) || !(group.isOptional || UNSEEN.test(name))) readItems(group, formatting, reading);
}

function readField(field: Group, outer: Formatting, reading: Reading): void {
  const { fonts, styles } = reading.document;
  const instruction = listGroups(field).find(({ name }) => name === "fldinst");
  const code = readPlainText(instruction, fonts, { fallback: outer.fallback });
  const drawn = drawField(code, readForm(findGroups(field, "formfield")[0], fonts));
  if (!drawn) {
    readItems(field, { ...outer, href: findFieldLink(code) ?? outer.href }, reading);
    return;
  }
  // What the program draws has the formatting of the field's code.
  const formatting = { ...outer };
  for (const group of [field, instruction, listGroups(instruction)[0]]) {
    for (const word of listWords(group)) applyWord(formatting, word, styles);
  }
  show(drawn, formatting, reading);
}

function readForm(form: Group | undefined, fonts: Fonts): FormState {
  const find = (word: string): number | undefined =>
    [form, ...listGroups(form)].map((group) => findParam(group, word)).find((param) => param !== undefined);
  const value = find("ffres") ?? NO_VALUE;
  const entries = findGroups(form, "ffl").map((entry) => readPlainText(entry, fonts));
  return { value: value === NO_VALUE && entries.length <= NO_VALUE ? (find("ffdefres") ?? 0) : value, entries };
}

function readNote(note: Group, formatting: Formatting, { document, story }: Reading): void {
  const { isHidden, isDeleted, style } = resolveLook(formatting);
  const isComment = note.name === "annotation";
  // Older versions of Word set every comment as hidden text.
  if (isDeleted || (isHidden && !isComment)) return;
  const kind = isComment ? "comment" : findParam(note, "ftnalt") ? "endnote" : "footnote";
  const author = isComment ? document.commenter : undefined;
  const blocks = readStory(note, document, formatting.fallback);
  if (isComment || hasAutomaticMark(note))
    story.addRun({ ...document.notes.add(kind, blocks, author), struck: style.struck });
  else document.notes.addUnnumbered(kind, blocks);
}

function hasAutomaticMark(note: Group): boolean {
  return findParam(note, "chftn") !== undefined || listGroups(note).some(hasAutomaticMark);
}

function readObject(object: Group, formatting: Formatting, reading: Reading): void {
  const { document, story } = reading;
  const { isHidden, isDeleted } = resolveLook(formatting);
  const parts = listGroups(object).flatMap((part) => (part.name === "shpinst" ? listGroups(part) : [part]));
  const properties = readShapeProperties(
    parts.flatMap((part) => (part.name === "picprop" ? listGroups(part) : [part])),
  );
  const textOf = (name: string): string => readPlainText(properties.get(name), document.fonts).trim();
  const alt = textOf("wzDescription") || (reading.alt ?? "");
  if (isDeleted) return;
  if (isHidden || textOf("fHidden") === "1") document.omissions.add("shape");
  else if (object.name === "mmath") {
    document.omissions.add("equation");
    story.addRun({ text: "[…]" });
  } else if (object.name === "pict") {
    const found = readPicture(object);
    if (found) story.addRun({ text: alt, picture: document.keepPicture(found.bytes, found.crop) });
  } else if (object.name === "dptxbxtext") story.addTextBox(readStory(object, document, formatting.fallback));
  else {
    if (object.name === "object") document.omissions.add("embedded document");
    for (const part of [...listGroups(properties.get("pib")), ...parts]) {
      if (part.name === "shptxt") story.addTextBox(readStory(part, document, formatting.fallback));
      else if (part.name !== "sp") readGroup(part, formatting, { ...reading, alt });
    }
  }
}
