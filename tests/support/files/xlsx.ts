import { makeZip } from "../make-files";

/** A value, or the attributes and content of a cell. `style` is the name of one of the workbook's. */
export type XlsxCell =
  | string
  | number
  | boolean
  | null
  | { value?: string | number | boolean; style?: string; attributes?: string; xml?: string };

export type XlsxStyle = { font?: string; fill?: string; format?: string | number; xml?: string };

export type Xlsx = {
  rows: XlsxCell[][];
  styles?: Record<string, XlsxStyle>;
  /** The attributes of rows, by their numbers. */
  rowAttributes?: Record<number, string>;
  /** What comes before and after the cells in the sheet. */
  before?: string;
  after?: string;
  /** The changes that conditional formats make. */
  changes?: string[];
  settings?: string;
  /** Parts under `xl/`. Each can be referred to, from the sheet or its drawing, by its name without folder or ending. */
  parts?: Record<string, string | Uint8Array>;
  links?: Record<string, string>;
};

const MAIN =
  'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"';

/** A workbook of one sheet, called Log. */
export function makeWorkbook(book: Xlsx): Buffer {
  const { rows, styles = {}, rowAttributes = {}, before = "", after = "", parts = {}, links = {} } = book;
  const names = Object.keys(styles);
  const data = rows.map((cells, top) => {
    const written = cells.map((cell, left) => writeCell(cell, `${String.fromCharCode(65 + left)}${top + 1}`, names));
    return `<row r="${top + 1}" ${rowAttributes[top + 1] ?? ""}>${written.join("")}</row>`;
  });
  const relations = `<Relationships>${[
    ...Object.keys(parts).map((part) => `<Relationship Id="${/(\w+)\.\w+$/.exec(part)[1]}" Target="../${part}"/>`),
    ...Object.entries(links).map(([id, to]) => `<Relationship Id="${id}" Target="${to}" TargetMode="External"/>`),
  ].join("")}</Relationships>`;
  return makeZip({
    "xl/workbook.xml": `<workbook ${MAIN}><sheets><sheet name="Log" r:id="one"/></sheets>${book.settings ?? ""}</workbook>`,
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="one" Target="worksheets/log.xml"/></Relationships>',
    "xl/styles.xml": writeStyles(Object.values(styles), book.changes ?? []),
    "xl/worksheets/log.xml": `<worksheet ${MAIN}>${before}<sheetData>${data.join("")}</sheetData>${after}</worksheet>`,
    "xl/worksheets/_rels/log.xml.rels": relations,
    "xl/drawings/_rels/drawing1.xml.rels": relations,
    ...Object.fromEntries(Object.entries(parts).map(([part, content]) => [`xl/${part}`, content])),
  });
}

function writeCell(cell: XlsxCell, address: string, styles: string[]): string {
  if (cell === null) return "";
  const {
    value,
    style,
    attributes = "",
    xml,
  } = typeof cell === "object" ? cell : ({ value: cell } as Exclude<XlsxCell & object, null>);
  const open = `<c r="${address}" s="${styles.indexOf(style) + 1}" ${attributes}`;
  if (value === undefined) return `${open}>${xml ?? ""}</c>`;
  if (typeof value === "string") return `${open} t="inlineStr"><is><t>${value}</t></is></c>`;
  return `${open} t="${typeof value === "boolean" ? "b" : "n"}"><v>${Number(value)}</v></c>`;
}

function writeStyles(own: XlsxStyle[], changes: string[]): string {
  const styles: XlsxStyle[] = [{}, ...own];
  const list = (name: string, write: (style: XlsxStyle, at: number) => string): string =>
    `<${name}>${styles.map(write).join("")}</${name}>`;
  const solid = (rgb: string): string => `<patternFill patternType="solid"><fgColor rgb="FF${rgb}"/></patternFill>`;
  return `<styleSheet ${MAIN}>${[
    list("numFmts", ({ format }, at) =>
      typeof format === "string" ? `<numFmt numFmtId="${164 + at}" formatCode='${format}'/>` : "",
    ),
    list("fonts", ({ font = "" }) => `<font>${font}</font>`),
    list("fills", ({ fill }) => `<fill>${fill ? solid(fill) : ""}</fill>`),
    list("cellXfs", ({ format = 0, xml = "" }, at) => {
      return `<xf numFmtId="${typeof format === "string" ? 164 + at : format}" fontId="${at}" fillId="${at}">${xml}</xf>`;
    }),
    `<dxfs>${changes.map((change) => `<dxf>${change}</dxf>`).join("")}</dxfs>`,
  ].join("")}</styleSheet>`;
}
