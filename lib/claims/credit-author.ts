import { unique } from "@/lib/base/collections";
import type { Paragraph } from "@/lib/documents/paragraph";
import { Prisma } from "@/lib/platform/db";
import type { SourceContext } from "./candidate";

const firstAuthorIn = (findings: string): Prisma.Sql =>
  Prisma.raw(`jsonb_path_query_first(${findings}, '$[*] ? (@.field == "author" && !exists(@.fault))')`);

/** Of a source `s` whose author a person has named, the `replacedAuthor` of its context. Otherwise null. */
export const REPLACED_AUTHOR: Prisma.Sql = Prisma.sql`(
  SELECT found FROM coalesce(${firstAuthorIn("s.found")}->>'value', '') found
  WHERE found <> coalesce(s.author, '') AND ${firstAuthorIn("s.given || s.found || s.inherited")}->>'origin' = 'user')`;

const hasNewSender = ({ name, replacedAuthor }: SourceContext): boolean =>
  typeof replacedAuthor === "string" && /\.(?:eml|msg)$/i.test(name);

/** A revision has a mail's sender as its header gave them. The author whom a person has named takes their place on the roster. */
export function creditRoster(source: SourceContext): SourceContext {
  if (!hasNewSender(source)) return source;
  const others = source.people.filter((name) => name !== source.replacedAuthor);
  return { ...source, people: unique(source.author ? [source.author, ...others] : others) };
}

/** The same for the mail's own words. What it quotes of earlier messages stays with whoever wrote those. */
export function creditParagraphs(paragraphs: Paragraph[], source: SourceContext): Paragraph[] {
  if (!hasNewSender(source)) return paragraphs;
  return paragraphs.map((paragraph) =>
    paragraph.written && !paragraph.repeated ? { ...paragraph, speaker: source.author ?? undefined } : paragraph,
  );
}
