import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { getSource } from "@/lib/sources/view-sources";
import { findFrontMatter } from "./markdown/blocks";
import type { Span } from "./markdown/inlines";
import type { Paragraph } from "./paragraph";
import type { Rendered } from "./rendered";

export type DocumentText = Pick<Rendered, "text" | "places">;

/** `text` is the revision's, from this chunk's start to the next one's. */
export type Chunk = Span & { readonly position: number; readonly paragraphs: Paragraph[]; readonly text: string };

/** The current revision, or null while the source is unread. */
export async function findText({ spaceId }: Grant<"read">, sourceId: string): Promise<DocumentText | null> {
  const [found] = await db().$queryRaw<DocumentText[]>`
    SELECT r.text, r.places FROM "Document" d
    JOIN "Revision" r ON r."spaceId" = d."spaceId" AND r.id = d."revisionId"
    JOIN "Source" s ON s."spaceId" = d."spaceId" AND s.id = d."sourceId" AND s."erasedAt" IS NULL
    WHERE d."spaceId" = ${spaceId} AND d."sourceId" = ${sourceId}`;
  return found ?? null;
}

export async function getText(grant: Grant<"read">, sourceId: string): Promise<DocumentText> {
  const found = await findText(grant, sourceId);
  if (found) return found;
  const { reason, mode } = await getSource(grant, sourceId);
  const why = reason ?? (mode === "metadata" ? "Its mode is “metadata”." : "It has not been read yet.");
  throw new AppError("not_found", `This source has no text. ${why}`);
}

/** A revision's chunks in order: all of them, or those at `positions`. */
export async function listChunks(spaceId: string, revisionId: string, positions?: number[]): Promise<Chunk[]> {
  const nodes = await db().node.findMany({
    where: { spaceId, revisionId, kind: "chunk", position: positions && { in: positions } },
    orderBy: { position: "asc" },
  });
  return nodes.map(({ position, start, end, content, text }) => ({
    position,
    start,
    end,
    paragraphs: content as Paragraph[],
    text: text ?? "",
  }));
}

/** A span's exact words, from the chunks that cover it. */
export function quoteFrom(chunks: readonly Chunk[], { start, end }: Span): string {
  return chunks
    .map((chunk) => (chunk.start < end ? chunk.text.slice(Math.max(0, start - chunk.start), end - chunk.start) : ""))
    .join("");
}

const END_LENGTH = 300;

/** The last words of the chunk before the one at a position, with their speaker. */
export async function findEndBefore(spaceId: string, revisionId: string, position: number): Promise<string> {
  const node = await db().node.findFirst({
    where: { spaceId, revisionId, kind: "chunk", position: { lt: position } },
    orderBy: { position: "desc" },
    select: { content: true },
  });
  const said = ((node?.content ?? []) as Paragraph[]).map(({ speaker, sentences }) =>
    [speaker && `${speaker}:`, ...sentences.map(({ text }) => text)].filter(Boolean).join(" "),
  );
  return [...said.join(" ")].slice(-END_LENGTH).join("");
}

/** The start of a revision's front matter, which is in no chunk. */
export async function findPreamble(spaceId: string, revisionId: string): Promise<string> {
  const [revision] = await db().$queryRaw<{ opening: string }[]>`
    SELECT left(text, 4000) AS opening FROM "Revision" WHERE "spaceId" = ${spaceId} AND id = ${revisionId}`;
  return [...(findFrontMatter(revision?.opening ?? "")?.yaml ?? "")].slice(0, END_LENGTH).join("");
}
