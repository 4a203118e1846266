import { makeZip } from "../make-files";

type Files = Record<string, string | Uint8Array>;
/** Targets by id. One that begins with a scheme is outside the file. */
type Relations = Record<string, string>;

/** `shapes` and the rest are XML. */
export type SlideXml = { shapes: string; show?: string; notes?: string; comments?: string; relations?: Relations };

export const SLIDE = { width: 9_000_000, height: 6_000_000 };

export const run = (text: string, settings = "", inside = "") =>
  `<a:r><a:rPr ${settings}>${inside}</a:rPr><a:t>${text}</a:t></a:r>`;

/** `content` is runs, or bare words. */
export const line = (content: string, bullet = "", level = 0) =>
  `<a:p><a:pPr lvl="${level}">${bullet}</a:pPr>${content.startsWith("<") ? content : run(content)}</a:p>`;

export const place = (x: number, y: number, settings = "", more = "") =>
  `<a:xfrm ${settings}><a:off x="${x}" y="${y}"/><a:ext cx="2000000" cy="500000"/>${more}</a:xfrm>`;

/** `content` is paragraphs, or bare words. `role` is the attributes of a placeholder. */
export function shape(content: string, { role = "", settings = "", at = "", style = "" } = {}) {
  const names = `<p:cNvPr id="2" name="Text" ${settings}/><p:nvPr>${role && `<p:ph ${role}/>`}</p:nvPr>`;
  const body = `<a:lstStyle>${style}</a:lstStyle>${content.startsWith("<") ? content : line(content)}`;
  return `<p:sp><p:nvSpPr>${names}</p:nvSpPr><p:spPr>${at}</p:spPr><p:txBody>${body}</p:txBody></p:sp>`;
}

export const title = (text: string, type = "title") => shape(text, { role: `type="${type}"` });

export const group = (shapes: string, { settings = "", at = "" } = {}) =>
  `<p:grpSp><p:nvGrpSpPr><p:cNvPr id="3" name="Group" ${settings}/></p:nvGrpSpPr><p:grpSpPr>${at}</p:grpSpPr>${shapes}</p:grpSp>`;

export const picture = (id: string, { settings = "", crop = "" } = {}) =>
  `<p:pic><p:nvPicPr><p:cNvPr id="4" name="Picture" ${settings}/></p:nvPicPr><p:blipFill><a:blip r:embed="${id}"/><a:srcRect ${crop}/></p:blipFill></p:pic>`;

export const frame = (content: string) =>
  `<p:graphicFrame><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;

export const cell = (text: string, settings = "") => `<a:tc ${settings}><a:txBody>${line(text)}</a:txBody></a:tc>`;

export const table = (rows: string[][]) =>
  frame(`<a:tbl><a:tblPr firstRow="1"/>${rows.map((cells) => `<a:tr>${cells.join("")}</a:tr>`).join("")}</a:tbl>`);

const tree = (root: string, shapes: string, settings = "", after = "") =>
  `<p:${root} ${settings}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>${after}</p:${root}>`;

function listRelations(relations: Relations): string {
  const all = Object.entries(relations).map(
    ([id, to]) => `<Relationship Id="${id}" Target="${to}" ${to.includes(":") ? 'TargetMode="External"' : ""}/>`,
  );
  return `<Relationships>${all.join("")}</Relationships>`;
}

/** The slides' files are numbered backwards, as after a person has reordered them. `bodyStyle` is the master's. */
export function makeDeck(slides: (string | SlideXml)[], { layout = "", bodyStyle = "", files = {} as Files } = {}) {
  const parts: Files = {
    "ppt/slideLayouts/one.xml": tree("sldLayout", layout),
    "ppt/slideLayouts/_rels/one.xml.rels": listRelations({ m: "../slideMasters/one.xml" }),
    "ppt/slideMasters/one.xml": tree(
      "sldMaster",
      "",
      "",
      `<p:txStyles><p:bodyStyle>${bodyStyle}</p:bodyStyle></p:txStyles>`,
    ),
  };
  const order: Relations = {};
  for (const [at, slide] of slides.entries()) {
    const {
      shapes,
      show = "1",
      notes,
      comments,
      relations,
    }: SlideXml = typeof slide === "string" ? { shapes: slide } : slide;
    const name = `slide${slides.length - at}.xml`;
    order[`s${at}`] = `slides/${name}`;
    parts[`ppt/slides/${name}`] = tree("sld", shapes, `show="${show}"`);
    parts[`ppt/slides/_rels/${name}.rels`] = listRelations({
      layout: "../slideLayouts/one.xml",
      notes: `../notesSlides/${name}`,
      comments: `../comments/${name}`,
      ...relations,
    });
    if (notes) parts[`ppt/notesSlides/${name}`] = tree("notes", shape(notes, { role: 'type="body"' }));
    if (comments) parts[`ppt/comments/${name}`] = `<p:cmLst>${comments}</p:cmLst>`;
  }
  const ids = Object.keys(order).map((id, at) => `<p:sldId id="${256 + at}" r:id="${id}"/>`);
  const size = `<p:sldSz cx="${SLIDE.width}" cy="${SLIDE.height}"/>`;
  return makeZip({
    "ppt/presentation.xml": `<p:presentation><p:sldIdLst>${ids.join("")}</p:sldIdLst>${size}</p:presentation>`,
    "ppt/_rels/presentation.xml.rels": listRelations(order),
    ...parts,
    ...files,
  });
}
