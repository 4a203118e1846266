import { DomUtils } from "htmlparser2";
import { joinRich, tickBox } from "../../markdown/rich";
import { attribute, child, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import { blendsIn, toBlank } from "../word/blends-in";
import type { NoteMark } from "../word/notes";
import { fromSymbolFont } from "../word/symbols";
import type { WordBlock } from "../word/to-block";
import { isHidden } from "./is-hidden";
import { readFieldmark } from "./read-control";
import { isDrawing, readDrawing } from "./read-drawing";
import type { Reading } from "./reading";
import type { Look } from "./styles";

/** A paragraph's text, and the blocks of the frames that are anchored in it. */
export type Inlines = { readonly runs: NoteMark[]; readonly framed: WordBlock[] };

const SPACES: Record<string, string> = { s: " ", tab: " ", "line-break": "\n" };
/** Their text is for programs, a second spelling of what is shown, or the number of a page. */
const UNSHOWN = new Set(["number", "ruby-text", "script", "event-listeners", "page-number"]);

export function readInlines(
  parent: XmlElement,
  look: Look,
  reading: Reading,
  inlines: Inlines = { runs: [], framed: [] },
): Inlines {
  for (const node of parent.children) {
    if (DomUtils.isTag(node)) readElement(node, look, reading, inlines);
    else if (!DomUtils.isComment(node))
      addText(DomUtils.textContent(node).replace(/[\t\n]/g, " "), look, reading, inlines);
  }
  return inlines;
}

/** The range of a tracked deletion may begin and end between paragraphs as well as within one. */
export function followChange(mark: XmlElement, { deletions, openDeletions }: Reading): void {
  const id = attribute(mark, "change-id");
  if (nameOf(mark) === "change-end") openDeletions.delete(id);
  else if (deletions.has(id)) openDeletions.add(id);
}

function addText(text: string, look: Look, reading: Reading, { runs }: Inlines): void {
  if (reading.openDeletions.size > 0) return;
  const { font, isHidden: isUnseen, colour, highlight, ground, hasEffect, ...style } = look;
  const isBlanked = !hasEffect && reading.document.kind !== "spreadsheet" && blendsIn(colour, highlight ?? ground);
  reading.omissions.meetText(text, isUnseen || isBlanked);
  if (!isUnseen) runs.push(isBlanked ? { text: toBlank(text) } : { ...style, text: fromSymbolFont(font, text) });
}

function readElement(element: XmlElement, look: Look, reading: Reading, inlines: Inlines): void {
  const name = nameOf(element);
  const space = SPACES[name];
  if (space) addText(space, look, reading, inlines);
  else if (name === "change-start" || name === "change-end") followChange(element, reading);
  else if (isDrawing(element) || ["note", "annotation", "fieldmark"].includes(name) || isTickBox(element)) {
    if (look.isHidden) reading.omissions.meetText(name, true);
    else if (reading.openDeletions.size === 0) readAnchored(element, look, reading, inlines);
  } else if (name === "hidden-text") {
    const text = textOf(element) || (attribute(element, "string-value") ?? "");
    addText(text, { ...look, isHidden: look.isHidden || isHidden(element, reading.variables) }, reading, inlines);
  } else if (!UNSHOWN.has(name) && !isPrompt(element)) {
    readInlines(element, { ...look, ...lookOf(element, reading) }, reading, inlines);
  }
}

const isTickBox = (element: XmlElement): boolean => isTrue(attribute(element, "checkbox"));

/** What a field shows until it is filled in, such as "Choose an item". */
function isPrompt(element: XmlElement): boolean {
  return nameOf(element) === "placeholder" || isTrue(attribute(element, "showing-place-holder"));
}

function lookOf(element: XmlElement, { document }: Reading): Look {
  const href = nameOf(element) === "a" ? attribute(element, "href") : undefined;
  return {
    ...document.styles.get("text", attribute(element, "style-name")).look,
    ...(href && /^(?:https?|mailto):/i.test(href) && { href }),
    ...(attribute(element, "display") === "none" && { isHidden: true }),
  };
}

function readAnchored(element: XmlElement, { struck }: Look, reading: Reading, { runs, framed }: Inlines): void {
  const name = nameOf(element);
  if (name === "note") runs.push({ ...readNote(element, reading), struck });
  else if (name === "annotation") {
    runs.push(reading.notes.add("comment", reading.readBlocks(element), textOf(child(element, "creator"))));
  } else if (name === "fieldmark") runs.push(...readFieldmark(element).map((run) => ({ ...run, struck })));
  else if (isTickBox(element)) runs.push({ ...tickBox(isTrue(attribute(element, "checked"))), struck });
  else {
    const drawn = readDrawing(element, reading);
    for (const run of drawn.runs) runs.push({ ...run, struck });
    for (const block of drawn.framed) framed.push(block);
  }
}

function readNote(note: XmlElement, reading: Reading): NoteMark {
  const kind = attribute(note, "note-class") === "endnote" ? "endnote" : "footnote";
  const blocks = reading.readBlocks(child(note, "note-body"));
  const typed = attribute(child(note, "note-citation"), "label");
  if (!typed) return reading.notes.add(kind, blocks);
  const [first, ...rest] = blocks;
  const isWords = first?.kind === "paragraph";
  const text = joinRich([typed, isWords ? first.text : ""], " ");
  reading.notes.addUnnumbered(kind, [{ kind: "paragraph", text }, ...(isWords ? rest : blocks)]);
  return { text: typed, script: "super", isNote: true };
}
