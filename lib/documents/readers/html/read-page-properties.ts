import type { Finding } from "@/lib/sources/findings";
import { fromMetadata } from "../draft";

const DATES = ["article:published_time", "datePublished", "date", "dc.date", "dcterms.created", "citation_date"];
const AUTHORS = ["author", "article:author", "dc.creator", "citation_author"];

/** The date and author that a page gives in JSON-LD or its meta tags. */
export function readPageProperties(document: Document): Finding[] {
  const tags = new Map<string | undefined, string | null>();
  for (const tag of [...document.querySelectorAll("meta, time[itemprop]")].reverse()) {
    const key = tag.getAttribute("property") ?? tag.getAttribute("name") ?? tag.getAttribute("itemprop");
    tags.set(key?.toLowerCase(), tag.getAttribute("content") ?? tag.getAttribute("datetime"));
  }
  const things = [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(({ textContent }) =>
    listThings(textContent ?? ""),
  );
  const namesOf = (author: unknown): string =>
    [author]
      .flat()
      .flatMap((one) => (isThing(one) ? one.name : one) ?? [])
      .join(", ");
  return fromMetadata([
    ...things.map(({ datePublished, dateCreated }) => ["date", datePublished ?? dateCreated] as const),
    ...DATES.map((key) => ["date", tags.get(key.toLowerCase())] as const),
    ...things.map(({ author }) => ["author", namesOf(author)] as const),
    ...AUTHORS.map((key) => ["author", tags.get(key)] as const),
  ]);
}

function isThing(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function listThings(json: string): Record<string, unknown>[] {
  try {
    const things = [JSON.parse(json) as unknown].flat().filter(isThing);
    return things.flatMap((thing) => [thing, thing["@graph"]].flat().filter(isThing));
  } catch {
    return [];
  }
}
