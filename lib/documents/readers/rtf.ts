import { toDay } from "@/lib/sources/dates";
import { writeHeading, writeLines, writeTable } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { describePictures } from "./describe-pictures";
import { type Draft, fromMetadata } from "./draft";
import { listEvents, type RtfEvent } from "./rtf/list-events";
import { type Styled, writeParagraphs } from "./write-paragraphs";

const PARAGRAPH_END = /^(?:par|sect|page|\n|\r)$/;

export async function read({ bytes }: RenderInput): Promise<Draft> {
  const { events, isComplete } = await listEvents(bytes);
  const textIn = (within: string): string => {
    const from = events.findLastIndex((event) => "word" in event && event.word === within);
    return events
      .slice(from)
      .map((event) => (event.within === within && "text" in event ? event.text : ""))
      .join("");
  };
  const words = events.filter((event) => "word" in event);
  const created = (word: string): number =>
    words.find((event) => event.within === "creatim" && event.word === word)?.param ?? 0;
  return {
    parts: [...writeBody(events), ...writeNotes(events)].map((markdown) => ({ markdown })),
    unread: isComplete ? [] : ["The end of the document was not read: the file is cut short."],
    warnings: describePictures(words.filter(({ word }) => word === "pict").length),
    stamped: fromMetadata([
      ["title", textIn("title")],
      ["date", toDay(created("yr"), created("mo"), created("dy"))],
      ["author", textIn("author")],
    ]),
  };
}

function writeBody(events: readonly RtfEvent[]): string[] {
  const blocks: string[] = [];
  let prose: Styled[] = [];
  let rows: string[][] = [];
  const cells: string[] = [];
  let [text, marker] = ["", ""];
  let style: { inTable?: boolean; outline?: number; level?: number } = {};
  const closeBlock = (): void => {
    blocks.push(writeParagraphs(prose), rows.length > 1 ? writeTable(rows) : writeLines(rows.flat().join("\n")));
    [prose, rows] = [[], []];
  };
  const endParagraph = (): void => {
    const isHeading = style.outline !== undefined && style.outline < 9;
    if (rows.length > 0 || isHeading) closeBlock();
    const number = Number(/^\s*(\d{1,9})/.exec(marker)?.[1]) || undefined;
    if (isHeading) blocks.push(writeHeading((style.outline ?? 0) + 2, text));
    else prose.push(marker ? { text, level: style.level ?? 0, number } : { text });
  };
  for (const event of events) {
    if ("text" in event) {
      if (event.within === "") text += event.text;
      else if (event.within === "listtext" || event.within === "pntext") marker += event.text;
    } else if (event.within === "") {
      const { word, param = 0 } = event;
      const endsParagraph = PARAGRAPH_END.test(word);
      if (word === "pard") style = {};
      else if (word === "intbl") style.inTable = true;
      else if (word === "outlinelevel") style.outline = Math.max(0, param);
      else if (word === "ilvl") style.level = param;
      else if (word === "nestcell" || (endsParagraph && style.inTable)) text += " ";
      else if (word === "row") rows.push(cells.splice(0));
      else if (endsParagraph || word === "cell") {
        if (endsParagraph) endParagraph();
        else cells.push(text);
        [text, marker] = ["", ""];
      }
    }
  }
  text = [...cells, text].join(" ");
  endParagraph();
  closeBlock();
  return blocks;
}

function writeNotes(events: readonly RtfEvent[]): string[] {
  const notes: string[] = [];
  for (const event of events.filter(({ within }) => within === "footnote" || within === "annotation")) {
    if ("word" in event && event.word === event.within) notes.push("");
    else notes.push((notes.pop() ?? "") + ("text" in event ? event.text : PARAGRAPH_END.test(event.word) ? " " : ""));
  }
  return notes.length > 0 ? ["**Notes**", writeParagraphs(notes.map((text) => ({ text, level: 0 })))] : [];
}
