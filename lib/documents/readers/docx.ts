import mammoth from "mammoth";
import { countOf } from "@/lib/base/format";
import { writeLines } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { openPackage, readOfficeProperties } from "./archive/open-package";
import { bufferOf } from "./decode-text";
import { describePictures } from "./describe-pictures";
import type { Draft, Part } from "./draft";
import { htmlToLines, htmlToMarkdown } from "./html/html-to-markdown";
import { findTurns } from "./transcript/find-turns";
import { writeTurns } from "./transcript/write-turns";

/** Headings go one level down, so that the first of several is not taken for the title. */
const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...[1, 2, 3, 4, 5].flatMap((level) => [
    `p[style-name='Heading ${level}'] => h${level + 1}:fresh`,
    `p.Heading${level} => h${level + 1}:fresh`,
  ]),
  "p[style-name='Quote'] => blockquote > p:fresh",
  "p[style-name='List Bullet'] => ul > li:fresh",
  "p[style-name='List Number'] => ol > li:fresh",
  "comment-reference => sup",
];
const OBJECTS = [
  ["chart", /^word\/charts\/chart[^/]*\.xml$/],
  ["diagram", /^word\/diagrams\/data[^/]*\.xml$/],
  ["embedded document", /^word\/(?:embeddings\/oleObject|afchunk)/i],
] as const;

export async function read({ bytes }: RenderInput): Promise<Draft> {
  const file = await openPackage(bytes, "Word document", /^word\/document[^/]*\.xml$/);
  await file.verify();
  const { value, messages } = await mammoth.convertToHtml(
    { buffer: bufferOf(bytes) },
    {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const html = value.replace(/<a href="#(?:footnote|endnote|comment)-ref-\d+">↑<\/a>/g, "");

  const unread = OBJECTS.flatMap(([kind, pattern]) => {
    const { length } = file.names.filter((name) => pattern.test(name));
    return length > 0 ? [`${countOf(length, kind)} could not be read.`] : [];
  });
  if (messages.some(({ message }) => message.includes("oMath"))) unread.push("Equations were not read.");
  const warnings = describePictures(html.split("<img ").length - 1);
  return { parts: writeBody(html), unread, warnings, stamped: await readOfficeProperties(file) };
}

/** Teams saves its transcripts as Word documents. Nobody spoke a table or a list, so a transcript ends at the first. */
function writeBody(html: string): Part[] {
  const end = html.search(/<(?:table|ul|ol|dl)>|$/);
  const transcript = findTurns(htmlToLines(html.slice(0, end)));
  if (!transcript) return [{ markdown: htmlToMarkdown(html) }];
  const rest = { markdown: htmlToMarkdown(html.slice(end)) };
  return [{ markdown: writeLines(transcript.preamble) }, ...writeTurns(transcript.turns), rest];
}
