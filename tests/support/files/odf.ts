import { makeZip } from "../make-files";

/** `styles` are the body's automatic styles, `shared` the named ones. All are XML. */
export type OdfParts = { styles?: string; shared?: string; files?: Record<string, string | Uint8Array> };

export const p = (content: string, style = "") => `<text:p text:style-name="${style}">${content}</text:p>`;
export const h = (level: number, text: string, settings = "") =>
  `<text:h text:outline-level="${level}" ${settings}>${text}</text:h>`;
export const span = (style: string, text: string) => `<text:span text:style-name="${style}">${text}</text:span>`;

const asBlocks = (content: string) => (!content || content.startsWith("<") ? content : p(content));

/** Each item is blocks, or bare words. */
export const list = (settings: string, ...items: string[]) =>
  `<text:list ${settings}>${items.map((item) => `<text:list-item>${asBlocks(item)}</text:list-item>`).join("")}</text:list>`;

export const style = (family: string, name: string, inside = "", settings = "") =>
  `<style:style style:family="${family}" style:name="${name}" ${settings}>${inside}</style:style>`;
export const look = (settings: string) => `<style:text-properties ${settings}/>`;
export const STRUCK = look('style:text-line-through-style="solid"');

/** `content` is blocks, or bare words. */
export const cell = (content = "", settings = "") =>
  `<table:table-cell ${settings}>${asBlocks(content)}</table:table-cell>`;
export const covered = (text = "") => `<table:covered-table-cell>${asBlocks(text)}</table:covered-table-cell>`;
/** Each cell is XML, or bare words. */
export const row = (cells: string[], settings = "") =>
  `<table:table-row ${settings}>${cells.map((one) => (one.startsWith("<") ? one : cell(one))).join("")}</table:table-row>`;
export const table = (content: string[], settings = 'table:name="Plan"') =>
  `<table:table ${settings}>${content.join("")}</table:table>`;

export const frame = (content: string, settings = "") => `<draw:frame ${settings}>${content}</draw:frame>`;
export const box = (content: string, settings = "") =>
  frame(`<draw:text-box>${asBlocks(content)}</draw:text-box>`, settings);
export const page = (shapes: string, settings = "") =>
  `<draw:page draw:master-page-name="Plain" ${settings}>${shapes}</draw:page>`;

export const content = (kind: string, body: string, styles = "") =>
  `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`;

/** Slides are 28 cm by 21, and have a hidden layer named "drafts". */
const MASTERS = `<office:automatic-styles><style:page-layout style:name="Screen"><style:page-layout-properties fo:page-width="28cm" fo:page-height="21cm"/></style:page-layout></office:automatic-styles>
<office:master-styles><draw:layer-set><draw:layer draw:name="drafts" draw:display="none"/></draw:layer-set><style:master-page style:name="Plain" style:page-layout-name="Screen"/></office:master-styles>`;

export function makeOdf(kind: "text" | "presentation" | "spreadsheet", body: string, parts: OdfParts = {}) {
  return makeZip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    "content.xml": content(kind, body, parts.styles),
    "styles.xml": `<office:document-styles><office:styles>${parts.shared ?? ""}</office:styles>${MASTERS}</office:document-styles>`,
    ...parts.files,
  });
}
