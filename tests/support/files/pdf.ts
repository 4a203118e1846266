/** A page as PDF's own operators, with its annotations as the keys of their dictionaries. */
export type PdfSheet = { content: string; annotations?: string[]; keys?: string };

type Extras = {
  /** Form XObjects by name, each as its operators. */
  forms?: Record<string, string>;
  /** The keys of the tag for the first page's marked content 0. */
  tag?: string;
  /** More keys for the catalogue. */
  catalogue?: string;
};

/** The width of every glyph of the text font, in font sizes, so that a test can tell where each letter lies. */
const ADVANCE = 0.5;

/** Refers to a layer that is off. Its name among a page's properties is `/Off`, and `/On` is one that is on. */
export const OFF_LAYER = "3 0 R";

/** Characters beyond ASCII, which take the codes from 128 on. */
const OTHERS = [..."£•☐☑\u00adאבגדהוזחטיךכלםמןנסעףפץצקרשתابتحرسعلمنوية،٠١٢٣٤٥۱۲۵ﻻﺳﻡ"];

function toHex(text: string): string {
  const codes = [...text].map((letter) =>
    OTHERS.includes(letter) ? 128 + OTHERS.indexOf(letter) : letter.charCodeAt(0),
  );
  return `<${Buffer.from(codes).toString("hex")}>`;
}

type Setting = { x?: number; y?: number; size?: number; font?: "Text" | "Bold" | "Zapf" | "Wingdings"; with?: string };

/** Operators that show text, glyph by glyph from the left. `y` counts up from the foot of a letter-sized page. */
export function show(
  text: string,
  { x = 100, y = 600, size = 10, font = "Text", with: more = "" }: Setting = {},
): string {
  return `q BT /${font} ${size} Tf ${more} ${x} ${y} Td ${toHex(text)} Tj ET Q\n`;
}

/** Lines one below another. */
export function showLines(lines: string[], { y = 600, ...setting }: Setting = {}): string {
  return lines.map((line, at) => show(line, { ...setting, y: y - at * 12 })).join("");
}

/** Rows of cells, in columns 80 points wide and rows 20 high, below and to the right of 100, 600. */
export function showRows(rows: string[][], y = 600): string {
  const showCell = (row: number) => (text: string, column: number) =>
    show(text, { x: 104 + column * 80, y: y - 14 - row * 20 });
  return rows.flatMap((cells, row) => cells.map(showCell(row))).join("");
}

export function line(x1: number, y1: number, x2: number, y2: number): string {
  return `${x1} ${y1} m ${x2} ${y2} l S\n`;
}

/** Operators that paint a picture whose left half is red and whose right half is blue. */
export function picture(x: number, y: number, width: number, height: number): string {
  return `q ${width} 0 0 ${height} ${x} ${y} cm /Picture Do Q\n`;
}

/** A PDF of such pages. `/Faint` and `/Multiply` are graphics states. An annotation's `APPEARANCE(…)` becomes a form. */
export function drawPdf(pages: (string | PdfSheet)[], { forms = {}, tag, catalogue = "" }: Extras = {}): Buffer {
  const objects = ["", "", "<< /Type /OCG /Name (Off) >>", "<< /Type /OCG /Name (On) >>", ""];
  const add = (object: string): string => `${objects.push(object)} 0 R`;
  const addStream = (data: string, keys = ""): string =>
    add(`<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`);
  const addForm = (data: string, frame = "0 0 612 792"): string =>
    addStream(data, `/Subtype /Form /BBox [${frame}] /Resources 5 0 R`);

  const pairs = OTHERS.map((letter) => `${toHex(letter)} <${letter.charCodeAt(0).toString(16).padStart(4, "0")}>`);
  const unicode = addStream(
    `begincmap 1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <20> <7e> <0020> endbfrange
    ${pairs.length} beginbfchar ${pairs.join("\n")} endbfchar endcmap`,
  );
  const font = (name: string, keys = ""): string =>
    add(
      `<< /Type /Font /Subtype /Type1 /BaseFont /${name} ${keys} /FirstChar 32 /LastChar 255 /Widths [${`${ADVANCE * 1000} `.repeat(224)}] >>`,
    );
  const text = `/Encoding /WinAnsiEncoding /ToUnicode ${unicode}`;
  const pixels = "\xff\0\0".repeat(8) + "\0\0\xff".repeat(8);
  const image = addStream(pixels, "/Subtype /Image /Width 16 /Height 1 /ColorSpace /DeviceRGB /BitsPerComponent 8");
  const named = Object.entries(forms).map(([name, data]) => `/${name} ${addForm(data)}`);
  objects[4] = `<< /XObject << /Picture ${image} ${named.join(" ")} >> /Properties << /Off 3 0 R /On 4 0 R >>
    /ExtGState << /Faint << /ca 0.4 >> /Multiply << /BM /Multiply >> >>
    /Font << /Text ${font("Helvetica", text)} /Bold ${font("Helvetica-Bold", text)} /Zapf ${font("ZapfDingbats")} /Wingdings ${font("Wingdings-Regular")} >> >>`;

  const kids = pages.map((page) => {
    const { content, annotations = [], keys = "" } = typeof page === "string" ? { content: page } : page;
    const added = annotations.map((annotation) => {
      const frame = /\/Rect \[(.*?)\]/.exec(annotation)?.[1];
      return add(
        `<< /Type /Annot ${annotation.replace(/APPEARANCE\(([^)]*)\)/g, (_, data) => addForm(data, frame))} >>`,
      );
    });
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources 5 0 R /Contents ${addStream(content)} /Annots [${added.join(" ")}] ${keys} >>`,
    );
  });
  const element = tag && add(`<< ${tag} /K 0 /Pg ${kids[0]} /P ${objects.length + 2} 0 R >>`);
  const tree = tag && add(`<< /Type /StructTreeRoot /K [${element}] /ParentTree << /Nums [0 [${element}]] >> >>`);
  const more = tree ? `${catalogue} /StructTreeRoot ${tree}` : catalogue;
  objects[0] = `<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [3 0 R] >> >> ${more} >>`;
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;
  return joinObjects(objects);
}

/** A file of these objects, numbered from 1, of which the first is the catalogue. */
function joinObjects(objects: string[]): Buffer {
  let body = "%PDF-1.5\n";
  const entries = objects.map((object, at) => {
    const entry = `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF`;
  return Buffer.from(`${body}xref\n0 ${size}\n0000000000 65535 f \n${entries.join("")}${end}`, "latin1");
}
