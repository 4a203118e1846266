import { utils, write } from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";

type Files = Record<string, string | Uint8Array>;
export type Properties = { title?: string; author?: string; created?: string };

const escapeXml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export function makeZip(files: Files): Buffer {
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === "string" ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: "2024-01-01" }));
}

function coreProperties({ title = "", author = "", created = "" }: Properties): Files {
  const fields = `<dc:title>${escapeXml(title)}</dc:title><dc:creator>${author}</dc:creator><t:created>${created}</t:created>`;
  return { "docProps/core.xml": `<core xmlns:dc="dc" xmlns:t="t">${fields}</core>` };
}

function relationships(targets: [id: string, type: string, target: string][]): string {
  const list = targets.map(([id, type, to]) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${to}"/>`);
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list.join("")}</Relationships>`;
}

/** A line of a PDF. `y` counts down from the top of a letter-sized page; lines without one follow each other. */
export type PdfLine = string | { text: string; x?: number; y?: number; size?: number };
/** A page of lines; or a picture that fills it, in which each `true` is a black pixel. */
export type PdfPage = PdfLine[] | "scan" | { pixels: boolean[][] };

/** `trailer` is added to the file's trailer dictionary. */
export function makePdf(pages: PdfPage[], { title, author, created }: Properties = {}, trailer = ""): Buffer {
  const literal = (text = ""): string => `(${text.replace(/[\\()]/g, "\\$&").replaceAll("•", "\x95")})`;
  const stream = (data: string, keys = ""): string =>
    `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${5 + index * 3} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    `<< /Title ${literal(title)} /Author ${literal(author)} /CreationDate ${literal(created && `D:${created.replace(/\D/g, "")}`)} >>`,
  ];
  for (const page of pages) {
    const id = objects.length + 1;
    const pixels = page === "scan" || Array.isArray(page) ? [[false]] : page.pixels;
    const draw = (line: PdfLine, index: number): string => {
      const { text, x = 72, y = 100 + index * 14, size = 11 } = typeof line === "string" ? { text: line } : line;
      return `BT /F ${size} Tf ${x} ${792 - y} Td ${literal(text)} Tj ET`;
    };
    const resources = `<< /Font << /F 3 0 R >> /XObject << /I ${id + 2} 0 R >> >>`;
    const picture = `/Subtype /Image /Width ${pixels[0].length} /Height ${pixels.length} /ColorSpace /DeviceGray /BitsPerComponent 8`;
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${id + 1} 0 R /Resources ${resources} >>`,
      stream(Array.isArray(page) ? page.map(draw).join("\n") : "q 612 0 0 792 0 0 cm /I Do Q"),
      stream(pixels.map((row) => row.map((isBlack) => (isBlack ? "\0" : "\xff")).join("")).join(""), picture),
    );
  }
  let body = "%PDF-1.4\n";
  const offsets = objects.map((object, index) => {
    const offset = body.length;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}`;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R /Info 4 0 R ${trailer} >>\nstartxref\n${body.length}\n%%EOF`;
  return Buffer.from(body + table + end, "latin1");
}

/** In any text, `{-words-}` is a tracked deletion and `{^words^}` a footnote. A heading of level 0 is the title. */
export type DocxBlock = string | { heading: string; level?: number } | { item: string } | { table: string[][] };

export function makeDocx(blocks: DocxBlock[], properties: Properties = {}): Buffer {
  const notes: string[] = [];
  const run = (text: string): string => {
    const inner = escapeXml(text.slice(2, -2));
    if (text.startsWith("{-"))
      return `<w:del w:id="1" w:author="Ana"><w:r><w:delText>${inner}</w:delText></w:r></w:del>`;
    if (text.startsWith("{^")) return `<w:r><w:footnoteReference w:id="${notes.push(inner)}"/></w:r>`;
    const lines = escapeXml(text).split("\n");
    return `<w:r>${lines.map((line) => `<w:t xml:space="preserve">${line}</w:t>`).join("<w:br/>")}</w:r>`;
  };
  const paragraph = (text: string, style = "Normal"): string =>
    `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${text
      .split(/(\{[-^].*?[-^]\})/)
      .map(run)
      .join("")}</w:p>`;
  const row = (cells: string[]): string =>
    `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`;
  const body = blocks.map((block) => {
    if (typeof block === "string") return paragraph(block);
    if ("table" in block) return `<w:tbl>${block.table.map(row).join("")}</w:tbl>`;
    if ("item" in block) return paragraph(block.item, "ListBullet");
    return paragraph(block.heading, block.level === 0 ? "Title" : `Heading${block.level ?? 1}`);
  });
  const part = (name: string, inner: string[]): string =>
    `<w:${name} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${inner.join("")}</w:${name}>`;
  const styles = ["Normal", "Title", "List Bullet", "Heading 1", "Heading 2", "Heading 3"].map(
    (name) => `<w:style w:type="paragraph" w:styleId="${name.replace(" ", "")}"><w:name w:val="${name}"/></w:style>`,
  );
  const footnotes = notes.map((note, index) => `<w:footnote w:id="${index + 1}">${paragraph(note)}</w:footnote>`);
  return makeZip({
    "word/document.xml": part("document", [`<w:body>${body.join("")}</w:body>`]),
    "word/styles.xml": part("styles", styles),
    "word/footnotes.xml": part("footnotes", footnotes),
    ...coreProperties(properties),
  });
}

export type Slide = { title?: string; bullets?: string[]; table?: string[][]; notes?: string };

/** The slides' files are numbered backwards, as after a person has reordered them. */
export function makePptx(slides: Slide[], properties: Properties = {}): Buffer {
  const text = (lines: string[]): string =>
    lines.map((line) => `<a:p><a:r><a:t>${escapeXml(line)}</a:t></a:r></a:p>`).join("");
  const shape = (type: string, lines: string[]): string =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody>${text(lines)}</p:txBody></p:sp>`;
  const tree = (shapes: string): string => `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
  const files: Files = coreProperties(properties);
  const listed = slides.map(({ title, bullets = [], table = [], notes }, index): [string, string, string] => {
    const name = `slide${slides.length - index}.xml`;
    const rows = table.map((cells) => `<a:tr>${cells.map((cell) => `<a:tc>${text([cell])}</a:tc>`).join("")}</a:tr>`);
    const shapes = [
      shape("body", bullets),
      title ? shape(index === 0 ? "ctrTitle" : "title", [title]) : "",
      shape("sldNum", [String(index + 1)]),
      `<p:graphicFrame><a:tbl>${rows.join("")}</a:tbl></p:graphicFrame>`,
    ];
    files[`ppt/slides/${name}`] = tree(shapes.join(""));
    if (notes) {
      files[`ppt/slides/_rels/${name}.rels`] = relationships([["n", "notesSlide", `../notesSlides/${name}`]]);
      files[`ppt/notesSlides/${name}`] = tree(shape("body", [notes]));
    }
    return [`s${index}`, "slide", `slides/${name}`];
  });
  const ids = listed.map(([id]) => `<p:sldId r:id="${id}"/>`).join("");
  files["ppt/presentation.xml"] = `<p:presentation><p:sldIdLst>${ids}</p:sldIdLst></p:presentation>`;
  files["ppt/_rels/presentation.xml.rels"] = relationships(listed);
  return makeZip(files);
}

/** A cell is a value, or a number with its Excel format. */
export type Cell = string | number | null | { value: number; format: string };

export function makeXlsx(sheets: Record<string, Cell[][]>, hidden: string[] = []): Buffer {
  const book = utils.book_new();
  const toCell = (cell: Cell) => (cell && typeof cell === "object" ? { t: "n", v: cell.value, z: cell.format } : cell);
  for (const [name, rows] of Object.entries(sheets)) {
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows.map((row) => row.map(toCell))), name);
  }
  book.Workbook = { Sheets: book.SheetNames.map((name) => ({ name, Hidden: hidden.includes(name) ? 1 : 0 })) };
  return write(book, { type: "buffer", bookType: "xlsx", bookSST: true, compression: true });
}

/** Each chapter is the HTML of its body. */
export function makeEpub(chapters: string[], { title = "", author = "", created = "" }: Properties = {}): Buffer {
  const items = chapters.map((_, index) => `<item id="c${index}" href="part%20${index}.xhtml"/>`);
  const spine = chapters.map((_, index) => `<itemref idref="c${index}"/>`);
  const metadata = `<dc:title>${title}</dc:title><dc:creator>${author}</dc:creator><dc:date>${created}</dc:date>`;
  const page = (body: string): string => `<html><head><title/></head><body>${body}</body></html>`;
  return makeZip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/book.opf"/></rootfiles></container>',
    "book/book.opf": `<package><metadata>${metadata}</metadata><manifest>${items.join("")}</manifest><spine>${spine.join("")}</spine></package>`,
    ...Object.fromEntries(chapters.map((body, index) => [`book/part ${index}.xhtml`, page(body)])),
  });
}

export type Mail = {
  from?: string;
  subject?: string;
  date?: string;
  text?: string;
  html?: string;
  attachments?: { name: string; content: string | Uint8Array; type?: string; inline?: boolean }[];
};

export function makeMail(mail: Mail): Buffer {
  const { from = "Ana Okoro <ana@example.test>", subject = "Heron", date = "Tue, 5 Mar 2024 09:00:00 +0100" } = mail;
  const leaf = (headers: string, content: string | Uint8Array): string =>
    `${headers}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n")}`;
  const multipart = (kind: string, parts: string[]): string =>
    `Content-Type: multipart/${kind}; boundary=${kind}\n\n${parts.map((part) => `--${kind}\n${part}\n`).join("")}--${kind}--`;
  const bodies = Object.entries({ plain: mail.text, html: mail.html }).flatMap(([kind, content]) =>
    content ? [leaf(`Content-Type: text/${kind}; charset=utf-8`, content)] : [],
  );
  const attachments = (mail.attachments ?? []).map(({ name, content, type = "application/octet-stream", inline }) =>
    leaf(
      `Content-Type: ${type}\nContent-Disposition: ${inline ? "inline" : "attachment"}; filename="${name}"`,
      content,
    ),
  );
  const head = `From: ${from}\nTo: team@example.test\nSubject: ${subject}\nDate: ${date}\nMIME-Version: 1.0\n`;
  return Buffer.from(
    `${head}${multipart("mixed", [multipart("alternative", bodies), ...attachments])}\n`.replaceAll("\n", "\r\n"),
  );
}

export function makeMbox(mails: Mail[]): Buffer {
  return Buffer.from(mails.map((mail) => `From someone Tue Mar  5 09:00:00 2024\r\n${makeMail(mail)}\r\n`).join(""));
}
