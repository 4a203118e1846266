// One description of a small document, saved in every format that can hold it.
import { makeEpub, makeMail } from "../make-files";
import * as word from "./docx";
import { makeMsg } from "./msg";
import * as odf from "./odf";
import * as pdf from "./pdf";
import * as slides from "./pptx";
import { makeWorkbook } from "./xlsx";

export type Look = "plain" | "struck" | "raised" | "lowered" | "hidden";
export type Line = [text: string, look?: Look][];

const each = (line: Line, write: (text: string, look: Look) => string) =>
  line.map(([text, look = "plain"]) => write(text, look)).join("");
const all = (lines: Line[], write: (line: Line) => string) => lines.map(write).join("");

const TAGS = { plain: "span", struck: "s", raised: "sup", lowered: "sub", hidden: 'span style="display:none"' };
const tagged = (text: string, look: Look) => `<${TAGS[look]}>${text}</${TAGS[look].split(" ")[0]}>`;
const asHtml = (lines: Line[]) => all(lines, (line) => `<p>${each(line, tagged)}</p>`);

const marked = (text: string, look: Look) =>
  ({ plain: text, struck: `~~${text}~~`, hidden: `%%${text}%%` })[look] ?? tagged(text, look);

const WORD = {
  struck: "<w:strike/>",
  raised: word.set("vertAlign", "superscript"),
  lowered: word.set("vertAlign", "subscript"),
  hidden: "<w:vanish/>",
};
const RTF = { plain: "", struck: "\\strike ", raised: "\\super ", lowered: "\\sub ", hidden: "\\v " };
const SLIDE = { struck: 'strike="sngStrike"', raised: 'baseline="30000"', lowered: 'baseline="-25000"' };
const CELL = { struck: "<strike/>", raised: '<vertAlign val="superscript"/>', lowered: '<vertAlign val="subscript"/>' };
const styles = Object.entries({
  struck: odf.STRUCK,
  raised: odf.look('style:text-position="super 58%"'),
  lowered: odf.look('style:text-position="sub 58%"'),
  hidden: odf.look('text:display="none"'),
})
  .map(([name, look]) => odf.style("text", name, look))
  .join("");
const asOdf = (line: Line) => odf.p(each(line, (text, look) => odf.span(look, text)));

/** Slides and sheets hide whole shapes and rows. */
const isHidden = (line: Line) => line.every(([, look]) => look === "hidden");

function draw(line: Line, y: number): string {
  let x = 100;
  return each(line, (text, look) => {
    const rise = { raised: 4, lowered: -2 }[look] ?? 0;
    const [from, size] = [x, rise ? 6 : 10];
    x += (text.length * size) / 2;
    const words = pdf.show(text, { x: from, y: y + rise, size, with: look === "hidden" ? "3 Tr" : "" });
    return look === "struck" ? words + pdf.line(from, y + 3, x, y + 3) : words;
  });
}

export const SAVE_LINES: Record<string, (lines: Line[]) => string | Uint8Array> = {
  md: (lines) => all(lines, (line) => `${each(line, marked)}\n\n`),
  html: asHtml,
  epub: (lines) => makeEpub([asHtml(lines)]),
  eml: (lines) => makeMail({ html: asHtml(lines) }),
  msg: (lines) => makeMsg({ properties: { "1013": asHtml(lines) } }),
  docx: (lines) =>
    word.makeWordFile(all(lines, (line) => word.paragraph(each(line, (text, look) => word.run(text, WORD[look]))))),
  rtf: (lines) =>
    `{\\rtf1 ${all(lines, (line) => `${each(line, (text, look) => `{${RTF[look]}${text.replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0)}?`)}}`)}\\par `)}}`,
  odt: (lines) => odf.makeOdf("text", all(lines, asOdf), { styles }),
  odp: (lines) => odf.makeOdf("presentation", odf.page(odf.box(all(lines, asOdf))), { styles }),
  ods: (lines) => {
    const rows = lines.map((line) =>
      odf.row([odf.cell(asOdf(line))], isHidden(line) ? 'table:visibility="collapse"' : ""),
    );
    return odf.makeOdf("spreadsheet", odf.table(rows), { styles });
  },
  pptx: (lines) => {
    const toShape = (line: Line) =>
      slides.shape(slides.line(each(line, (text, look) => slides.run(text, SLIDE[look]))), {
        settings: isHidden(line) ? 'hidden="1"' : "",
      });
    return slides.makeDeck([all(lines, toShape)]);
  },
  xlsx: (lines) => {
    const toRun = (text: string, look: Look) =>
      `<r><rPr>${CELL[look] ?? ""}</rPr><t xml:space="preserve">${text}</t></r>`;
    return makeWorkbook({
      rows: lines.map((line) => [{ attributes: 't="inlineStr"', xml: `<is>${each(line, toRun)}</is>` }]),
      rowAttributes: Object.fromEntries(lines.map((line, at) => [at + 1, isHidden(line) ? 'hidden="1"' : ""])),
    });
  },
  pdf: (lines) => pdf.drawPdf([lines.map((line, at) => draw(line, 600 - 30 * at)).join("")]),
};

const listed = (items: string[], first: number, write: (text: string, number: number) => string) =>
  items.map((text, at) => write(text, first + at)).join("");
const asList = (items: string[], first: number) => `<ol start="${first}"><li>${items.join("</li><li>")}</li></ol>`;

/** A list that the program numbers, from `first`. */
export const SAVE_LIST: Record<string, (items: string[], first: number) => string | Uint8Array> = {
  md: (items, first) => listed(items, first, (text, number) => `${number}. ${text}\n`),
  txt: (items, first) => listed(items, first, (text, number) => `${number}) ${text}\n`),
  html: asList,
  epub: (items, first) => makeEpub([asList(items, first)]),
  eml: (items, first) => makeMail({ html: asList(items, first) }),
  docx: (items, first) => {
    const restart = `<w:lvlOverride w:ilvl="0">${word.set("startOverride", first)}</w:lvlOverride>`;
    const body = listed(items, first, (text) => word.paragraph(text, word.inList()));
    return word.makeWordFile(body, { numbering: word.lists([word.level(0, "decimal", "%1.")], [restart]) });
  },
  rtf: (items, first) =>
    `{\\rtf1 ${listed(items, first, (text, number) => `{\\listtext ${number}.\\tab}${text}\\par `)}}`,
  odt: (items, first) => {
    const level = `<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="." text:start-value="${first}"/>`;
    const styles = `<text:list-style style:name="Rules">${level}</text:list-style>`;
    return odf.makeOdf("text", odf.list('text:style-name="Rules"', ...items), { styles });
  },
  pptx: (items, first) => {
    const bullet = `<a:buAutoNum type="arabicPeriod" startAt="${first}"/>`;
    return slides.makeDeck([slides.shape(listed(items, first, (text) => slides.line(text, bullet)))]);
  },
  pdf: (items, first) => pdf.drawPdf([pdf.showLines(items.map((text, at) => `${first + at}. ${text}`))]),
};

/** Rows of cells. A null cell is covered by the one to its left. */
type Grid = (string | null)[][];

const spanned = (cells: Grid[number], write: (text: string, across: number) => string, covered = "") =>
  cells.map((text, at) => (text === null ? covered : write(text, cells[at + 1] === null ? 2 : 1)));
const asTable = (grid: Grid) =>
  `<table><tr>${grid.map((cells) => spanned(cells, (text, across) => `<td colspan="${across}">${text}</td>`).join("")).join("</tr><tr>")}</tr></table>`;
const asOdfTable = (grid: Grid) =>
  odf.table(
    grid.map((cells) =>
      odf.row(
        spanned(cells, (text, across) => odf.cell(text, `table:number-columns-spanned="${across}"`), odf.covered()),
      ),
    ),
  );

export const SAVE_TABLE: Record<string, (grid: Grid) => string | Uint8Array> = {
  md: asTable,
  html: asTable,
  eml: (grid) => makeMail({ html: asTable(grid) }),
  csv: (grid) => grid.map((cells) => cells.join(";")).join("\r\n"),
  docx: (grid) => {
    const toCell = (text: string, across: number) => word.cell(text, word.set("gridSpan", across));
    return word.makeWordFile(word.table(grid.map((cells) => word.row(spanned(cells, toCell).filter(Boolean)))));
  },
  odt: (grid) => odf.makeOdf("text", asOdfTable(grid)),
  ods: (grid) => odf.makeOdf("spreadsheet", asOdfTable(grid)),
  pptx: (grid) => {
    const toCell = (text: string, across: number) => slides.cell(text, `gridSpan="${across}"`);
    return slides.makeDeck([slides.table(grid.map((cells) => spanned(cells, toCell, slides.cell("", 'hMerge="1"'))))]);
  },
  xlsx: (grid) => {
    const merges = grid.flatMap((cells, top) =>
      cells.flatMap((text, left) =>
        text === null ? `<mergeCell ref="${"ABCDEFGH"[left - 1]}${top + 1}:${"ABCDEFGH"[left]}${top + 1}"/>` : [],
      ),
    );
    return makeWorkbook({ rows: grid, after: `<mergeCells>${merges.join("")}</mergeCells>` });
  },
};
