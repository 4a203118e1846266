import { stringify } from "yaml";
import type { Grant } from "@/lib/access/authorize";
import { inGroupsOf, unique } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { takeSlug } from "@/lib/base/slugs";
import { writeLine } from "@/lib/documents/markdown/write";
import { loadPictures } from "@/lib/documents/pictures/load-pictures";
import { findText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { mapPolitely } from "@/lib/platform/map-politely";
import { folderOf, stemOf } from "@/lib/sources/formats";
import { findOverview } from "../read/find-overview";
import { viewArticles } from "../read/get-article";
import { ENTRIES_SHOWN, highlightsOf, listTopics, type Topic } from "../read/list-articles";
import type { PageLink } from "../read/page";
import { measureArticles, measureText, readWhole } from "../read-whole";
import { articleMarkdown, footnote } from "./article-markdown";
import { blockMarkdown } from "./block-markdown";
import { exportSource, picturePath } from "./export-source";
import { type Addresses, heading, joinBlocks, linkList, words } from "./markdown";

/** Up to this many articles, the master index lists them all. */
const SMALL_WIKI = 200;

type TextFile = { readonly path: string; readonly text: string };
export type WikiFile = TextFile | { readonly path: string; readonly bytes: Uint8Array };

export const pathOf = ({ slug, type }: PageLink): string => `${type === "person" ? "people" : "articles"}/${slug}.md`;
const fromFolder = (page: PageLink): string => `../${pathOf(page)}`;

function withFrontMatter(fields: object, body: string): string {
  return `---\n${stringify({ ...fields, generator: "ibid" }, { lineWidth: 0, version: "1.1" })}---\n\n${body}`;
}

/** The Markdown wiki, file by file. Nothing in it depends on when it was made. */
export async function* exportWiki(grant: Grant<"read">): AsyncGenerator<WikiFile> {
  const topics = await listTopics(grant);
  yield { path: "master-index.md", text: masterIndex(topics) };
  const sourcePaths = await nameSources(grant);
  const cited = new Set<string>();
  const addresses = addressesIn(sourcePaths);
  for (const { slug, title, entries } of topics) {
    const overview = await findOverview(grant, slug, entries);
    for (const { sourceId } of overview?.references ?? []) cited.add(sourceId);
    const body = joinBlocks([
      heading(1, title),
      ...(overview?.blocks ?? []).map((block) => blockMarkdown(block, addresses)),
      linkList(entries, fromFolder, ({ summary }) => summary),
      "[Master index](../master-index.md)",
      ...(overview?.references ?? []).map((reference) => footnote(reference, addresses)),
    ]);
    yield { path: `topics/${slug}.md`, text: withFrontMatter({ title, type: "topic" }, body) };
  }

  for (const entries of inGroupsOf(
    20,
    topics.flatMap((topic) => topic.entries),
  )) {
    const slugs = entries.map(({ slug }) => slug);
    const stored = await db().article.findMany({
      where: { spaceId: grant.spaceId, slug: { in: slugs } },
      select: { id: true },
    });
    const size = await measureArticles(grant, stored);
    for (const { sourceIds, ...file } of await readWhole(
      "exportArticles",
      exportArticles,
      size,
      grant,
      slugs,
      sourcePaths,
    )) {
      for (const sourceId of sourceIds) cited.add(sourceId);
      yield file;
    }
  }
  // A page shows no picture that its sources do not.
  const pictureIds = new Set<string>();
  for (const [sourceId, path] of sourcePaths) {
    if (!cited.has(sourceId)) continue;
    const source = (await findText(grant, sourceId))?.text ?? "";
    const file = await readWhole("exportSource", exportSource, measureText(grant, source), grant, sourceId, source);
    for (const id of file.pictureIds) pictureIds.add(id);
    yield { path, text: file.text };
  }
  for await (const picture of loadPictures(grant.spaceId, pictureIds))
    yield { path: picturePath(picture), bytes: picture.bytes };
}

function addressesIn(sourcePaths: ReadonlyMap<string, string>): Addresses {
  return {
    page: fromFolder,
    source: ({ sourceId }) => `../${sourcePaths.get(sourceId)}`,
    picture: (picture) => `../${picturePath(picture)}`,
  };
}

/** Each with the sources that it cites. */
export async function exportArticles(
  grant: Grant<"read">,
  slugs: readonly string[],
  sourcePaths: ReadonlyMap<string, string>,
): Promise<(TextFile & { readonly sourceIds: string[] })[]> {
  return mapPolitely(await viewArticles(grant, slugs), (article) => {
    const { title, aliases, type, topic, summary, references } = article;
    const body = articleMarkdown(article, addressesIn(sourcePaths), true);
    return {
      path: pathOf(article),
      text: withFrontMatter({ title, aliases: aliases.length > 0 ? aliases : undefined, type, topic, summary }, body),
      sourceIds: unique(references.map(({ sourceId }) => sourceId)),
    };
  });
}

function masterIndex(topics: readonly Topic[]): string {
  const total = topics.reduce((sum, topic) => sum + topic.size, 0);
  const shown = total > SMALL_WIKI ? ENTRIES_SHOWN : total;
  const size = `${countOf(total, "article")} in ${countOf(topics.length, "topic")}.`;
  const body = joinBlocks([
    heading(1, "Master index"),
    size,
    ...topics.flatMap(({ slug, title, entries }) => [
      heading(2, title, `topics/${slug}.md`),
      linkList(highlightsOf(entries, shown), pathOf, ({ summary }) => summary),
      entries.length > shown ? writeLine(words(`All ${entries.length} in ${title}`, `topics/${slug}.md`)) : "",
    ]),
  ]);
  return withFrontMatter({ title: "Master index", type: "index" }, body);
}

/** Withdrawn sources are named last, so that they take no name from one that counts. */
async function nameSources({ spaceId }: Grant<"read">): Promise<Map<string, string>> {
  const sources = await db().$queryRaw<{ id: string; name: string; fingerprint: string }[]>`
    SELECT id, name, "contentHash" AS fingerprint FROM "Source" WHERE "spaceId" = ${spaceId} AND refusal IS NULL
    ORDER BY "withdrawnAt" NULLS FIRST, name COLLATE "C", fingerprint`;
  const taken = new Set<string>();
  return new Map(
    sources.map(({ id, name, fingerprint }) => {
      return [id, `sources/${takeSlug(taken, `${folderOf(name)} ${stemOf(name)}`, fingerprint)}.md`];
    }),
  );
}
