import type { Place } from "@/lib/base/places";
import type { NodeKind } from "@/lib/platform/generated/enums";
import { chunkParagraphs, type Measure, measureChunk } from "./chunks";
import type { Span } from "./markdown/inlines";
import type { Outline } from "./outline-document";
import type { Paragraph } from "./paragraph";

export type NodeRow = Span & {
  readonly position: number;
  readonly parent: number | null;
  readonly kind: NodeKind;
  readonly place: Place | null;
  readonly content: Paragraph[] | null;
  readonly measure: Measure | null;
};

export type ChunkMeasure = Measure & { readonly position: number };

/** The document, its sections with their paragraphs, and the chunks in which it is read. */
export function buildNodes(length: number, { sections, paragraphs }: Outline): NodeRow[] {
  const nodes: (NodeRow & { end: number })[] = [];
  const add = (
    kind: NodeKind,
    parent: number | null,
    { start, end, sentences }: Span & Partial<Paragraph>,
    content: Paragraph[] | null = null,
  ): number =>
    nodes.push({
      position: nodes.length,
      parent,
      kind,
      start,
      end,
      place: sentences?.[0]?.place ?? null,
      content,
      measure: content && measureChunk(content),
    }) - 1;
  const root = add("document", null, { start: 0, end: length });

  const open: { position: number; rank: number }[] = [];
  for (const part of [...sections, ...paragraphs].sort((a, b) => a.start - b.start)) {
    const isOver = (rank: number): boolean => ("rank" in part ? rank >= part.rank : open.length > part.headings.length);
    for (let last = open.at(-1); last && isOver(last.rank); last = open.at(-1)) {
      (nodes[last.position] as { end: number }).end = part.start;
      open.pop();
    }
    const parent = open.at(-1)?.position ?? root;
    if ("rank" in part)
      open.push({ position: add("section", parent, { start: part.start, end: length }), rank: part.rank });
    else add("paragraph", parent, part);
  }
  for (const chunk of chunkParagraphs(paragraphs)) {
    add("chunk", root, { ...(chunk[0] as Paragraph), end: chunk.at(-1)?.end ?? 0 }, chunk);
  }
  return nodes;
}

/** In the order of the text. */
export function listMeasures(nodes: readonly NodeRow[]): ChunkMeasure[] {
  return nodes.flatMap(({ position, measure }) => (measure ? [{ position, ...measure }] : []));
}
