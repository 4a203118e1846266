import { unescape as unescapePath } from "node:querystring";
import { tidy } from "../markdown/flatten";
import { writeHeading } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { openPackage, resolvePart } from "./archive/open-package";
import { descendants, textOf } from "./archive/xml";
import { type Draft, fromMetadata, type Part, Refused } from "./draft";
import { htmlToMarkdown } from "./html/html-to-markdown";

/** XHTML may close any element in its opening tag, which an HTML parser takes as left open. */
const SELF_CLOSED = /<(?!br\b)([a-z][\w:]*)((?:\s[^<>]*)?)\/>/gi;

export async function read({ bytes }: RenderInput): Promise<Draft> {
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
  const [title = ""] = property("title");
  const parts: Part[] = [];
  const unread: string[] = [];
  for (const name of new Set(chapters)) {
    const html = await file.findText(name);
    if (html === null) unread.push(`The chapter ${name} was not read: it is missing from the book.`);
    else parts.push({ markdown: htmlToMarkdown(html.replace(SELF_CLOSED, "<$1$2></$1>")) });
  }
  const heading = writeHeading(1, title);
  const opening = parts.find(({ markdown }) => markdown)?.markdown;
  if (opening && opening.split("\n", 1)[0] !== heading) parts.unshift({ markdown: heading });
  const declared = fromMetadata([
    ["title", title],
    ["date", property("date")[0]],
    ["author", property("creator").join(", ")],
  ]);
  return { parts, unread, declared };
}
