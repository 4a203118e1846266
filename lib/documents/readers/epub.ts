import { unescape as unescapePath } from "node:querystring";
import { tidy } from "../markdown/flatten";
import { writeHeading } from "../markdown/write";
import { openPackage, type Package, resolvePart } from "./archive/open-package";
import { descendants, textOf } from "./archive/xml";
import { describeHidden } from "./describe-hidden";
import { type Draft, fromMetadata, type KeepPicture, type Part, type ReaderInput, Refused } from "./draft";
import { applyStyles } from "./html/apply-styles";
import { listMatches } from "./html/element";
import { readStyled } from "./html/html-to-flow";
import { isForScreen } from "./html/parse-css";
import { parseHtml } from "./html/parse-html";
import { writeFlow } from "./write-flow";

const IMPORT = /@import\s+(?:url\()?["']?([^"')\s;]+)["']?\)?([^;]*);/g;

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const file = await openPackage(bytes, "EPUB book", /^META-INF\/container\.xml$/);
  const root = descendants(await file.findXml("META-INF/container.xml"), "rootfile")[0]?.attribs["full-path"] ?? "";
  const book = await file.findXml(root);
  if (!book) throw new Refused("The book is damaged: its list of chapters is missing.");
  const items = new Map(descendants(book, "item").map(({ attribs }) => [attribs.id, attribs]));
  const chapters = descendants(book, "itemref")
    .map(({ attribs }) => items.get(attribs.idref))
    .filter((item) => !item?.properties?.split(" ").includes("nav"))
    .map((item) => resolvePart(root, unescapePath(item?.href ?? "")));
  const locked = descendants(await file.findXml("META-INF/encryption.xml"), "CipherReference");
  if (locked.some(({ attribs }) => chapters.includes(unescapePath(attribs.URI ?? "")))) {
    throw new Refused("The book is encrypted against copying (DRM). Add a copy without it.");
  }

  const property = (name: string): string[] => descendants(book, name).map((element) => tidy(textOf(element)));
  // Converters write these where a book has no title.
  const [title = ""] = property("title").filter((one) => !/^unknown(?: title)?$/i.test(one));
  const parts: Part[] = [];
  const unread: string[] = [];
  const sheets = await readSheets(file);
  let hidden = 0;
  for (const name of new Set(chapters)) {
    const html = await file.findText(name);
    if (html === null) unread.push(`The chapter ${name} was not read: it is missing from the book.`);
    const chapter = await readChapter(file, name, html ?? "", sheets, keepPicture);
    parts.push({ markdown: chapter.markdown });
    hidden += chapter.hidden;
  }
  const heading = writeHeading(1, title);
  const opening = parts.find(({ markdown }) => markdown)?.markdown;
  if (opening && opening.split("\n", 1)[0] !== heading) parts.unshift({ markdown: heading });
  const declared = fromMetadata([
    ["title", title],
    ["date", property("date")[0]],
    ["author", property("creator").join(", ")],
  ]);
  return { parts, unread, declared, warnings: describeHidden(hidden, "element") };
}

const partAt = (from: string, address: string): string =>
  resolvePart(from, unescapePath(address.replace(/[?#].*/, "")));

/** The book's style sheets by name, each with those that it imports. */
async function readSheets(file: Package): Promise<Map<string, string>> {
  const sheets = new Map<string, string>();
  for (const name of file.names.filter((one) => /\.css$/i.test(one))) {
    sheets.set(name, new TextDecoder().decode((await file.findBytes(name)) ?? undefined));
  }
  const withImports = (name: string, css: string): string => {
    const imported = new Set(
      [...css.matchAll(IMPORT)].flatMap(([, address = "", media]) => (isForScreen(media) ? partAt(name, address) : [])),
    );
    return [...[...imported].map((other) => sheets.get(other) ?? ""), css].join("\n");
  };
  return new Map([...sheets].map(([name, css]) => [name, withImports(name, css)]));
}

async function readChapter(
  file: Package,
  name: string,
  html: string,
  sheets: ReadonlyMap<string, string>,
  keepPicture: KeepPicture,
): Promise<{ markdown: string; hidden: number }> {
  const page = parseHtml(html, true);
  const hidden = applyStyles(page, (address) => sheets.get(partAt(name, address)));
  const pictures = new Map<string, Uint8Array | null>();
  for (const { attributes } of listMatches(page, "img, image")) {
    const address = (attributes.src ?? attributes["xlink:href"] ?? attributes.href ?? "").trim();
    if (!pictures.has(address)) pictures.set(address, await file.findBytes(partAt(name, address)));
  }
  const findPicture = (address: string): string => {
    const bytes = pictures.get(address);
    return bytes ? keepPicture(bytes) : address;
  };
  return { markdown: writeFlow(readStyled(page, { keepPicture, findPicture })), hidden };
}
