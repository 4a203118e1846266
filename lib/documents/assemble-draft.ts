import { isPresent, unique } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { describePlace } from "@/lib/base/places";
import { buildNodes } from "./build-nodes";
import { countDataRows } from "./count-data-rows";
import { findMetadata, findTitleBlock } from "./find-metadata";
import { listFateLines } from "./front-matter-status";
import { findFrontMatter, parseMarkdown } from "./markdown/blocks";
import { outlineDocument } from "./outline-document";
import type { Paragraph } from "./paragraph";
import { type Draft, type Part, Refused } from "./readers/draft";
import type { Rendered } from "./rendered";

type Placed = Part & { readonly start: number };

const CONTROL = /[^\P{Cc}\n\t]/gu;
const LOST = /[\ufffd\p{Cs}]/gu;

/** Parses a reader's Markdown, and gives each paragraph the voice and each sentence the place of its part. */
export function assembleDraft(name: string, draft: Draft): Rendered {
  const { enclosures = [], warnings = [] } = draft;
  const { joined, parts } = joinParts(draft.parts);
  const lost = joined.match(LOST)?.length ?? 0;
  const text = joined.replace(LOST, "?").replace(CONTROL, " ");
  const garbled = `${countOf(lost, "character")} could not be read, because of a wrong encoding; “?” stands for each.`;
  const unread = [...(draft.unread ?? []), ...(lost > 0 ? [garbled] : [])];
  const blocks = parseMarkdown(text);
  if (blocks.length === 0 && enclosures.length === 0) throw explainEmpty(text, [...unread, ...warnings]);

  const places = parts
    .flatMap(({ place, start }) => (place ? [{ ...place, start }] : []))
    .filter((place, index, all) => describePlace(place) !== describePlace(all[index - 1]));
  const titleBlock = findTitleBlock(name, blocks);
  const spoken = blocks.filter((block) => block !== titleBlock && findAt(parts, block.start)?.voice !== "silent");
  const speakers = parts.map(({ voice }) => (typeof voice === "object" ? voice.speaker : undefined)).filter(isPresent);
  const metadata = findMetadata(name, text, blocks, draft);
  const isDated = metadata.findings.some(({ field, fault }) => field === "date" && !fault);
  const outline = outlineDocument(spoken, { text, isDated, findsSpeakers: speakers.length === 0 && !draft.isLog });
  const paragraphs = [...listFateLines(text), ...outline.paragraphs].flatMap((paragraph) =>
    situate(paragraph, parts, places),
  );
  const people = unique([...speakers, ...outline.people, ...(draft.people ?? [])]);
  return {
    ...{ text, unread, people, enclosures, findings: metadata.findings, warnings: [...warnings, ...metadata.warnings] },
    places:
      places.length > 0
        ? places
        : paragraphs.flatMap(({ start, sentences: [first] }) => (first?.place ? [{ ...first.place, start }] : [])),
    dataRows: countDataRows(name, paragraphs),
    nodes: buildNodes(text.length, { ...outline, people, paragraphs }),
  };
}

function joinParts(drafted: readonly Part[]): { joined: string; parts: Placed[] } {
  let joined = "";
  const parts = drafted
    .filter(({ markdown }) => markdown.trim())
    .map((part, index) => {
      if (index > 0) joined += part.glue ?? "\n\n";
      const start = joined.length;
      joined += part.markdown;
      return { ...part, start };
    });
  return { joined, parts };
}

function situate(paragraph: Paragraph, parts: readonly Placed[], places: Rendered["places"]): Paragraph[] {
  const voice = findAt(parts, paragraph.start)?.voice;
  if (voice === "silent") return [];
  const sentences = paragraph.sentences.map((sentence) => {
    const { start, ...place } = findAt(places, sentence.start) ?? {};
    return start === undefined ? sentence : { ...sentence, place };
  });
  const code = paragraph.code?.map((figure) => {
    const own = findAt(parts, figure.start)?.voice;
    return typeof own === "object" && !own.written ? { ...figure, speaker: own.speaker, said: own.said } : figure;
  });
  return [{ ...paragraph, sentences, ...(code && { code }), ...(voice && { quoted: undefined, ...voice }) }];
}

/** The last item that starts at or before an offset. */
function findAt<T extends { readonly start: number }>(items: readonly T[], offset: number): T | undefined {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle] as T).start <= offset) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

function explainEmpty(text: string, missed: readonly string[]): Refused {
  if (missed.length > 0) return new Refused(`Nothing in the file could be read. ${missed.slice(0, 3).join(" ")}`);
  const reason = findFrontMatter(text)
    ? "The file is empty apart from its front matter."
    : "The file is empty: it holds no text, or only white space.";
  return new Refused(reason, "skipped");
}
