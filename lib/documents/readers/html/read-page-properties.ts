import type { Finding } from "@/lib/sources/findings";
import { tidy } from "../../markdown/flatten";
import { findDate } from "../../metadata/read-opening";
import { fromMetadata } from "../draft";
import { type HtmlElement, listMatches, textIn } from "./element";

const DATES = ["article:published_time", "datePublished", "date", "dc.date", "dcterms.created", "citation_date"];
const AUTHORS = ["author", "article:author", "dc.creator", "citation_author"];

/** The date and author that a page gives in JSON-LD or its meta tags. */
export function readPageProperties(root: HtmlElement): Finding[] {
  const tags = listTags(root);
  const things = listMatches(root, 'script[type="application/ld+json"]').flatMap((script) =>
    listThings(textIn(script)),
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

/** What Word, LibreOffice, Evernote and Notion stamp on a page that they save. Word's is in a comment. */
export function readStamps(root: HtmlElement, html: string): Finding[] {
  const tags = listTags(root);
  const notion = (property: string): string => tidy(textIn(listMatches(root, `.property-row-${property} > td`)[0]));
  const office = (name: string): string | undefined => new RegExp(`<o:${name}>([^<]*)`).exec(html)?.[1];
  return fromMetadata([
    ["date", tags.get("created")?.replace(/^(\d{4})(\d\d)(\d\d)\D.*/, "$1-$2-$3") ?? office("Created")],
    ["date", findDate(notion("created_time") || notion("last_edited_time"), "metadata")[0]?.value],
    [
      "author",
      office("Author") ??
        tidy(
          listMatches(root, ".property-row-created_by .user")[0]?.children.findLast(
            (node) => typeof node === "string",
          ) ?? "",
        ),
    ],
  ]);
}

/** Confluence's "Created by Ana, last modified by Bo on Mar 10, 2025". The text is that of its last day. */
export function readByline(byline: HtmlElement): Finding[] {
  const line = tidy(textIn(byline));
  return fromMetadata([
    ["date", findDate(line.split(" on ").at(-1) ?? "", "metadata")[0]?.value],
    ["author", tidy(textIn(listMatches(byline, ".author")[0])) || /^Created by (.+?)(?:,| on )/.exec(line)?.[1]],
  ]);
}

function listTags(root: HtmlElement): Map<string | undefined, string | undefined> {
  return new Map(
    listMatches(root, "meta, time[itemprop]")
      .reverse()
      .map(({ attributes: { property, name, itemprop, content, datetime } }) => [
        (property ?? name ?? itemprop)?.toLowerCase(),
        content ?? datetime,
      ]),
  );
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
