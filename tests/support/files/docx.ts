import { makeZip } from "../make-files";

/** The inner XML of a document's parts. `related` gives other parts or addresses, by the ids that the body uses. */
export type WordParts = {
  styles?: string;
  numbering?: string;
  footnotes?: string;
  endnotes?: string;
  comments?: string;
  related?: Record<string, string | { name: string; content: string | Uint8Array }>;
};

export function makeWordFile(body: string, { related = {}, ...parts }: WordParts = {}): Buffer {
  const files: Record<string, string | Uint8Array> = {};
  for (const [name, inner] of Object.entries({ document: `<w:body>${body}</w:body>`, ...parts })) {
    files[`word/${name}.xml`] = `<w:${name}>${inner}</w:${name}>`;
  }
  const relations = Object.entries(related).map(([id, target]) => {
    if (typeof target === "string") return `<Relationship Id="${id}" Target="${target}" TargetMode="External"/>`;
    files[`word/${target.name}`] = target.content;
    return `<Relationship Id="${id}" Target="${target.name}"/>`;
  });
  return makeZip({ ...files, "word/_rels/document.xml.rels": `<Relationships>${relations.join("")}</Relationships>` });
}

/** A property with its value. */
export const set = (name: string, value: string | number): string => `<w:${name} w:val="${value}"/>`;

export const run = (text: string, properties = ""): string =>
  `<w:r><w:rPr>${properties}</w:rPr>${text.startsWith("<") ? text : `<w:t xml:space="preserve">${text}</w:t>`}</w:r>`;

/** Of runs, or of plain words. */
export const paragraph = (content: string, properties = ""): string =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;

export const style = (type: string, id: string, inner: string): string =>
  `<w:style w:type="${type}" w:styleId="${id}">${inner}</w:style>`;

export const cell = (content: string, properties = ""): string =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${/^<w:(?:p|tbl)>/.test(content) ? content : paragraph(content)}</w:tc>`;

export const row = (cells: string[], properties = ""): string =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((one) => (one.startsWith("<w:tc>") ? one : cell(one))).join("")}</w:tr>`;

export const table = (rows: string[], properties = ""): string =>
  `<w:tbl><w:tblPr>${properties}</w:tblPr>${rows.join("")}</w:tbl>`;

export const control = (properties: string, content: string): string =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;

/** `code` may hold other fields. `form` is a form field's data. */
export function field(code: string, result?: string, form = ""): string {
  const mark = (type: string, inner = ""): string => run(`<w:fldChar w:fldCharType="${type}">${inner}</w:fldChar>`);
  return [
    mark("begin", `<w:ffData>${form}</w:ffData>`),
    code.startsWith("<") ? code : run(`<w:instrText>${code}</w:instrText>`),
    result === undefined ? "" : mark("separate") + run(result),
    mark("end"),
  ].join("");
}

export const level = (at: number, scheme: string, pattern: string, more = ""): string =>
  `<w:lvl w:ilvl="${at}">${more}${set("start", 1)}${set("numFmt", scheme)}${set("lvlText", pattern)}</w:lvl>`;

/** One definition, and a list of it for each of `overrides`, numbered from 1. */
export function lists(levels: string[], overrides = [""]): string {
  const each = overrides.map((own, at) => `<w:num w:numId="${at + 1}">${set("abstractNumId", 0)}${own}</w:num>`);
  return `<w:abstractNum w:abstractNumId="0">${levels.join("")}</w:abstractNum>${each.join("")}`;
}

export const inList = (depth = 0, id = 1): string => `<w:numPr>${set("ilvl", depth)}${set("numId", id)}</w:numPr>`;

export const drawing = (graphic: string, attributes = "", height = 900_000): string =>
  `<w:drawing><wp:inline><wp:extent cx="900000" cy="${height}"/><wp:docPr ${attributes}/><a:graphic><a:graphicData>${graphic}</a:graphicData></a:graphic></wp:inline></w:drawing>`;
