import path from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { groupBy } from "@/lib/base/collections";
import { type Inset, type Link, listCells, type Paragraph, type Unsaid } from "@/lib/documents/paragraph";
import type { NumberedSentence } from "../candidate";
import { documentId, entityId } from "../entity-id";
import type { PassageLine, PassageLink } from "../wording";

/** Some sentences as their source lays them out: one line for those of each paragraph. `file` is the source's name. */
export function toLines(cited: readonly NumberedSentence[], file: string): PassageLine[] {
  const paragraphs = [...groupBy(cited, ({ paragraph }) => paragraph)];
  return paragraphs.map(([paragraph, sentences]) => {
    const links = sentences
      .flatMap((sentence) => sentence.links ?? [])
      .flatMap((link) => resolveLink(link, file) ?? []);
    return {
      text: paragraphs.length > 1 ? sentences.map(({ text }) => text).join(" ") : undefined,
      ...layoutOf(paragraph, sentences[0].start === paragraph.sentences[0]?.start),
      insets: listInsets(sentences),
      unsaid: listUnsaid(paragraph, sentences),
      links: links.length > 0 ? links : undefined,
    };
  });
}

/** Those of some sentences, placed in the line that they make together. */
function listInsets(sentences: readonly NumberedSentence[]): Inset[] | undefined {
  let offset = 0;
  const all = sentences.flatMap(({ text, insets = [] }) => {
    const start = offset;
    offset += text.length + 1;
    return insets.map((inset) => ({ ...inset, at: start + inset.at }));
  });
  return all.length > 0 ? all : undefined;
}

/** What lies before a paragraph goes with its first sentence, and what follows it with its last. */
function listUnsaid(
  { unsaid = [], sentences: all }: Paragraph,
  cited: readonly NumberedSentence[],
): Unsaid[] | undefined {
  const own = unsaid.filter(({ follows }) => cited.some(({ start }) => start === all.at(follows ? -1 : 0)?.start));
  return own.length > 0 ? own : undefined;
}

function layoutOf(paragraph: Paragraph, opens: boolean): PassageLine {
  const { depth, number, continued, quoted, speaker, closed, struck } = paragraph;
  return {
    opens: opens ? (continued ? "line" : "block") : undefined,
    depth: depth || undefined,
    number,
    quoted,
    speaker,
    ticked: struck ? undefined : closed,
    struck,
    cells: listCells(paragraph),
  };
}

/** A link leads to the web, or to whatever page the document that it names may come to have. */
function resolveLink({ text, href = "", page }: Link, file: string): PassageLink | null {
  if (page) return { text, toId: entityId(path.posix.basename(page), "concept") };
  if (/^(?:https?:\/\/|mailto:)/i.test(href)) return URL.canParse(href) ? { text, href } : null;
  const target = decodePercents(href.replace(/^<|>$|[#?].*/g, ""));
  if (!target || /^\w+:/.test(target)) return null;
  return { text, toId: documentId(path.posix.join(target.startsWith("/") ? "." : path.posix.dirname(file), target)) };
}
