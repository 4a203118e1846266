import { uniqueBy } from "@/lib/base/collections";
import { listTitles } from "@/lib/claims/list-titles";
import type { Paragraph } from "@/lib/documents/paragraph";
import { quoteFrom } from "@/lib/documents/read-documents";
import { dayOf } from "@/lib/documents/said";
import { db } from "@/lib/platform/db";
import { limitText, type Quote } from "./ask/answer";
import type { Setting } from "./ask/finding";

export type Stretch = { readonly sourceId: string; readonly start: number; readonly end: number };

/** `claimIds` are the claims that were made of it, or those that they fold into. */
export type PlacedSentence = Setting & {
  readonly quote: Quote;
  readonly claimIds: string[];
  readonly opens: boolean;
  readonly item?: string;
};

type Row = Stretch &
  Pick<Quote, "sourceName" | "date"> & {
    readonly title: string;
    readonly position: number;
    readonly text: string;
    readonly paragraphs: Paragraph[];
    readonly claims: { id: string; start: number; end: number }[];
  };

const SENTENCES_BEFORE = 4;

export const overlaps = (a: Omit<Stretch, "sourceId">, b: Omit<Stretch, "sourceId">): boolean =>
  a.start < b.end && b.start < a.end;

/** The sentences of these stretches, each stretch's followed by the next one of its paragraph. */
export async function loadSentences(spaceId: string, stretches: readonly Stretch[]): Promise<PlacedSentence[]> {
  const wanted = JSON.stringify(stretches.map(({ sourceId, start, end }) => ({ sourceId, start, end })));
  const chunks = await db().$queryRaw<Row[]>`
    SELECT s.id AS "sourceId", s.name AS "sourceName", coalesce(s.title, s.name) AS title, s.date,
      n.position, n.start, n."end", n.text, n.content AS paragraphs, (
        SELECT coalesce(json_agg(json_build_object('id', coalesce(t."sameAs", e."claimId"), 'start', e.start, 'end', e."end")), '[]')
        FROM "Evidence" e LEFT JOIN "Standing" t ON t."spaceId" = e."spaceId" AND t."claimId" = e."claimId"
        WHERE e."spaceId" = n."spaceId" AND e."revisionId" = n."revisionId" AND e."planId" = s."planId"
          AND e.start < n."end" AND e."end" > n.start) AS claims
    FROM (
      SELECT DISTINCT d."sourceId", d."revisionId", c.position
      FROM json_to_recordset(${wanted}::json) AS w("sourceId" text, start int, "end" int)
      JOIN "Document" d ON d."spaceId" = ${spaceId} AND d."sourceId" = w."sourceId"
      JOIN "Node" c ON c."spaceId" = d."spaceId" AND c."revisionId" = d."revisionId" AND c.kind = 'chunk'
        AND c.start < w."end" AND c."end" > w.start) found
    JOIN "Node" n ON n."spaceId" = ${spaceId} AND n."revisionId" = found."revisionId" AND n.position = found.position
    JOIN "Source" s ON s."spaceId" = ${spaceId} AND s.id = found."sourceId" AND s."withdrawnAt" IS NULL
    ORDER BY n.start`;
  const all = chunks.flatMap(placeSentences);
  const isIn = (stretch: Stretch, { quote }: PlacedSentence): boolean =>
    quote.sourceId === stretch.sourceId && overlaps(quote, stretch);
  return uniqueBy(
    stretches.flatMap((stretch) =>
      all.filter((one, at) => isIn(stretch, one) || (!one.opens && isIn(stretch, all[at - 1] ?? one))),
    ),
    (sentence) => sentence,
  );
}

function findItemTitle(place: Pick<Paragraph, "headings" | "items">): string | undefined {
  return listTitles(place, [])[0]?.name;
}

function placeSentences(chunk: Row): PlacedSentence[] {
  const { sourceId, sourceName, title } = chunk;
  const sentences = chunk.paragraphs
    .filter(({ repeated, struck }) => !repeated && !struck)
    .flatMap(({ sentences, headings, items = [], speaker = null, said }) =>
      sentences.map((sentence, at) => ({
        ...sentence,
        text: limitText(sentence.text),
        headings: [...headings, ...items.map((one) => one.title)].join(" · "),
        item: findItemTitle({ headings, items }),
        speaker,
        date: dayOf(said, chunk.date),
        opens: at === 0,
        before: sentences
          .slice(Math.max(0, at - SENTENCES_BEFORE), at)
          .map(({ text }) => text)
          .join(" "),
      })),
    );
  return sentences.map(
    ({ text: excerpt, start, end, place = null, headings, item, speaker, date, opens, before }, at) => ({
      ...{ title, headings, item, opens, before },
      neighbours: [sentences[at - 1], sentences[at + 1]]
        .map((other) => (other?.headings === headings ? other.text : ""))
        .join(" "),
      claimIds: chunk.claims.filter((claim) => overlaps(claim, { start, end })).map(({ id }) => id),
      quote: {
        ...{ sourceId, sourceName, date, excerpt, start, end, speaker, place, claimId: null },
        quote: quoteFrom([chunk], { start, end }),
      },
    }),
  );
}
