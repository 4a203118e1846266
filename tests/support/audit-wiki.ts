import { getText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { listClaims } from "@/lib/truth/list-claims";
import { type Content, statementsOf } from "@/lib/wiki/content";
import { exportWiki } from "@/lib/wiki/export/export-wiki";
import { findDeadLinks } from "./dead-links";

export async function listAllClaims(grant) {
  const claims = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await listClaims(grant, { limit: 200, cursor });
    claims.push(...page.items);
    cursor = page.nextCursor;
  }
  return claims;
}

/** Checks a compiled space against the promises that hold whatever the compiler. Every list of `faults` should be empty. */
export async function auditWiki(grant) {
  const files: Record<string, string> = {};
  for await (const { path, text = "" } of exportWiki(grant)) files[path] = text;
  const pages = await db().$queryRaw<{ slug: string; content: Content }[]>`
    SELECT a.slug, v.content FROM "Article" a
    JOIN "ArticleVersion" v ON v."spaceId" = a."spaceId" AND v."articleId" = a.id AND v.version = a.version
    WHERE a."spaceId" = ${grant.spaceId} AND a.published`;
  const texts = new Map<string, string>();
  const shown = new Set<string>();
  const [uncited, misquoted] = [[], []];
  for (const { slug, content } of pages) {
    for (const { text, claimIds, homeId, superseded } of statementsOf(content)) {
      if (!claimIds.some((id) => content.citations[id]?.length > 0)) uncited.push(`${slug}: ${text}`);
      if (!homeId && !superseded) for (const id of claimIds) shown.add(id);
    }
    for (const { sourceId, start, end, quote } of Object.values(content.citations).flat()) {
      if (!texts.has(sourceId)) texts.set(sourceId, (await getText(grant, sourceId)).text);
      if (texts.get(sourceId).slice(start, end) !== quote) misquoted.push(`${slug}: ${quote}`);
    }
  }
  const claims = await listAllClaims(grant);
  const homeless = claims.filter(({ id, status }) => status !== "superseded" && !shown.has(id)).map(({ text }) => text);
  const faults = {
    "dead links": findDeadLinks(files),
    "uncited sentences": uncited,
    "false citations": misquoted,
    "claims without a home": homeless,
  };
  return { files, pages, claims, faults };
}

/** Prints an audit, and fails the run if it found a fault. */
export function reportAudit(name: string, { pages, claims, faults }: Awaited<ReturnType<typeof auditWiki>>) {
  const counts = Object.entries(faults).map(([kind, { length }]) => `${length} ${kind}`);
  console.log(`${name}: ${claims.length} claims on ${pages.length} pages; ${counts.join(", ")}`);
  for (const fault of Object.values(faults).flatMap((some) => some.slice(0, 5))) {
    console.log(`  ${fault}`);
    process.exitCode = 1;
  }
}
