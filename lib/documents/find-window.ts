import type { Grant } from "@/lib/access/authorize";
import { addressOf } from "@/lib/base/addresses";
import { ROOM } from "@/lib/base/fit-page";
import { db } from "@/lib/platform/db";
import { chooseWindow, findCut, SLACK, STRETCH, weighMarkdown } from "./choose-window";
import type { Span } from "./markdown/inlines";
import { listPictures } from "./markdown/list-pictures";
import { writeTable } from "./markdown/write";
import { findSourcePictures } from "./pictures/find-pictures";
import { type PagePicture, toPagePicture } from "./pictures/to-page-picture";
import type { DocumentText } from "./read-documents";

/** A part of a source's text. `length` is the whole text's. */
export type TextWindow = DocumentText &
  Span & {
    readonly length: number;
    /** Markdown to put before it where it begins inside a block: its table's header, or the fence of its code. */
    readonly opening: string;
    /** By their addresses in the text. */
    readonly pictures: ReadonlyMap<string, PagePicture>;
  };

type Revision = { readonly spaceId: string; readonly id: string; readonly length: number };

const FENCES = /^ {0,3}```/gm;

/** The part of a source that holds a passage and adds about `room` bytes to a page. Null while the source is unread. */
export async function findWindow(
  { spaceId }: Grant<"read">,
  sourceId: string,
  passage: Span,
  room = ROOM,
): Promise<TextWindow | null> {
  const [revision] = await db().$queryRaw<Revision[]>`
    SELECT d."spaceId", d."revisionId" AS id, n.end AS length FROM "Document" d
    JOIN "Source" s ON s."spaceId" = d."spaceId" AND s.id = d."sourceId" AND s."erasedAt" IS NULL
    JOIN "Node" n ON n."spaceId" = d."spaceId" AND n."revisionId" = d."revisionId" AND n.position = 0
    WHERE d."spaceId" = ${spaceId} AND d."sourceId" = ${sourceId}`;
  if (!revision) return null;
  const position = Math.max(0, Math.min(passage.start, revision.length - 1));
  const from = Math.max(0, Math.floor(position / STRETCH) - 1) * STRETCH;
  const near = await loadText(revision, from, from + 2 * STRETCH + SLACK + 1);

  const cuts = [0, STRETCH, 2 * STRETCH].map((at) => (from + at === 0 ? 0 : findCut(near.text, at)));
  const first = cuts.findLast((cut) => from + cut <= position) ?? 0;
  const last = cuts.find((cut) => cut > first) ?? near.text.length;
  const inner = { start: position - from - first, end: passage.end - from - first };
  const chosen = chooseWindow(near.text.slice(first), last - first, inner, room);
  const [before, text] = [
    near.text.slice(0, first + chosen.start),
    near.text.slice(first).slice(chosen.start, chosen.end),
  ];
  const [start, end] = [from + before.length, from + before.length + text.length];

  const isInCode = (near.fences + (before.match(FENCES)?.length ?? 0)) % 2 === 1;
  const isInTable = before.endsWith("|\n") && text.startsWith("|");
  const header = isInTable && !isInCode ? await findHeader(revision, start) : "";
  return {
    text,
    start,
    end,
    length: revision.length,
    pictures: await findOwnPictures(spaceId, sourceId, text),
    places: near.places.filter((place) => place.start >= start && place.start < end),
    opening: isInCode ? "```\n" : weighMarkdown(header) <= room / 2 ? header : "",
  };
}

async function findOwnPictures(spaceId: string, sourceId: string, text: string): Promise<TextWindow["pictures"]> {
  const addresses = listPictures(text).map(({ address }) => address);
  const shown = await findSourcePictures(spaceId, sourceId, addresses);
  const srcOf = (id: string): string => addressOf.picture(spaceId, id);
  return new Map([...shown].map(([address, picture]) => [address, toPagePicture(picture, address, srcOf)]));
}

/** With the number of code fences before it. */
async function loadText(
  { spaceId, id }: Revision,
  from: number,
  to: number,
): Promise<DocumentText & { fences: number }> {
  // Offsets count as JavaScript does, so each letter that it counts twice is padded with a control character, which no text has.
  const [found] = await db().$queryRaw<(DocumentText & { fences: number })[]>`
    WITH revision AS MATERIALIZED (
      SELECT regexp_replace(left(text, ${to}::int), '[\\U00010000-\\U0010FFFF]', '\\&' || chr(1), 'g') AS padded, places
      FROM "Revision" WHERE "spaceId" = ${spaceId} AND id = ${id})
    SELECT substr(padded, ${from + 1}::int, ${to - from}::int) AS text,
      regexp_count(left(padded, ${from}::int), ${FENCES.source}, 1, 'n') AS fences,
      jsonb_path_query_array(places, '$[*] ? (@.start >= $from && @.start < $to)', ${JSON.stringify({ from, to })}::jsonb) AS places
    FROM revision`;
  const { text = "", places = [], fences = 0 } = found ?? {};
  return { text: (text.startsWith("\x01") ? "\udc00" : "") + text.replaceAll("\x01", ""), places, fences };
}

/** The head of the table whose row begins at an offset. */
async function findHeader({ spaceId, id }: Revision, start: number): Promise<string> {
  const [row] = await db().$queryRaw<{ columns: string[] | null }[]>`
    SELECT jsonb_path_query_first(content, '$[*] ? (@.start == $start).columns', ${JSON.stringify({ start })}::jsonb) AS columns
    FROM "Node" WHERE "spaceId" = ${spaceId} AND "revisionId" = ${id} AND kind = 'chunk' AND start <= ${start}
    ORDER BY position DESC LIMIT 1`;
  return row?.columns ? `${writeTable([row.columns])}\n` : "";
}
