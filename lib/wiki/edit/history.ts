import { diffWords } from "diff";
import { z } from "zod";
import type { Grant } from "@/lib/access/authorize";
import { unique } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { type Page, type PageRequest, toPage } from "@/lib/base/pages";
import { parseInput } from "@/lib/base/parse-input";
import { db, type Tx } from "@/lib/platform/db";
import { type Content, partOf, type Section, statementsOf } from "../content";
import { getArticle } from "../read/get-article";
import { changeArticle } from "./change-article";
import { coverPart } from "./edit-parts";

export const Restoration = z.object({
  part: z.string().max(400).optional().describe("Without it, every part that differs."),
});

export type VersionEntry = {
  readonly version: number;
  readonly createdAt: Date;
  readonly author: string | null;
  readonly change: string | null;
};
export type Difference = {
  readonly part: string;
  readonly runs: { text: string; change: "added" | "removed" | null }[];
};

const ENTRY = { version: true, createdAt: true, author: true, change: true } as const;
/** Past this many changed words, a part is shown as replaced whole. */
const MAX_EDITS = 2000;

/** The latest first. */
export async function listVersions(grant: Grant<"read">, slug: string, page: PageRequest): Promise<Page<VersionEntry>> {
  const { id, version } = await getArticle(grant, slug);
  const rows = await db().articleVersion.findMany({
    where: { spaceId: grant.spaceId, articleId: id, version: { lt: toNumber(page.cursor) || version + 1 } },
    select: ENTRY,
    orderBy: { version: "desc" },
    take: page.limit + 1,
  });
  return toPage(rows, page, (row) => String(row.version));
}

const toNumber = (text: string): number => (/^\d{1,9}$/.test(text) ? Number(text) : 0);

async function getStored(
  tx: Tx,
  spaceId: string,
  articleId: string,
  version: number,
): Promise<VersionEntry & { content: Content }> {
  const row = await tx.articleVersion.findFirst({
    where: { spaceId, articleId, version },
    select: { ...ENTRY, content: true },
  });
  if (!row) throw new AppError("not_found", "There is no such version.");
  return { ...row, content: row.content as Content };
}

const sectionsOf = (content: Content | undefined, part: string): Section[] =>
  (content?.sections ?? []).filter((section) => partOf(section) === part);

export function textOfSections(sections: Section[]): string {
  const lines = statementsOf({ sections }).map(({ label, text, reason, superseded }) => {
    return `${label ? `${label}: ` : ""}${text}${reason ? ` Why: ${reason}` : ""}${superseded ? " (superseded)" : ""}`;
  });
  return lines.join("\n");
}

/** A version, with the words that it added to the one before and took from it. */
export async function getVersion(
  grant: Grant<"read">,
  slug: string,
  number: string,
): Promise<VersionEntry & { differences: Difference[] }> {
  const { id } = await getArticle(grant, slug);
  const { content, ...entry } = await getStored(db(), grant.spaceId, id, toNumber(number));
  const before = entry.version > 1 ? (await getStored(db(), grant.spaceId, id, entry.version - 1)).content : undefined;
  const differences = unique([...content.sections, ...(before?.sections ?? [])].map(partOf)).flatMap(
    (part): Difference[] => {
      const [was, is] = [textOfSections(sectionsOf(before, part)), textOfSections(sectionsOf(content, part))];
      if (was === is) return [];
      const whole = [
        { value: was, removed: true, added: false },
        { value: is, removed: false, added: true },
      ];
      const changes = diffWords(was, is, { maxEditLength: MAX_EDITS }) ?? whole;
      return [
        {
          part,
          runs: changes.map(({ value, added, removed }) => ({
            text: value,
            change: added ? "added" : removed ? "removed" : null,
          })),
        },
      ];
    },
  );
  return { ...entry, differences };
}

/** Brings back a version's notes, and pins its text. What has been superseded since shows as such, and nothing newer is lost. */
export function restoreVersion(
  grant: Grant<"wiki:write">,
  slug: string,
  number: string,
  input: unknown,
): Promise<void> {
  const { spaceId } = grant;
  return changeArticle(grant, slug, async (article) => {
    const { tx, id: articleId } = article;
    const { version, content } = await getStored(tx, spaceId, articleId, toNumber(number));
    const asked = parseInput(Restoration, input).part;
    const parts = unique(content.sections.map(partOf)).filter((part) => part === (asked ?? part));
    if (parts.length === 0) throw new AppError("invalid_request", "part: that version has no such text.");
    const isText = ({ edit }: Section): boolean => edit?.kind !== "note";
    for (const part of parts) {
      const old = sectionsOf(content, part);
      for (const { edit, blocks } of old.filter((section) => !isText(section))) {
        const { id = "", author = "" } = edit ?? {};
        const note = { text: blocks[0]?.statements[0]?.text, author };
        const create = { spaceId, id, articleId, kind: "note", part, claimIds: [], ...note };
        await tx.edit.upsert({ where: { spaceId_id: { spaceId, id } }, create, update: note });
      }
      const sections = old.filter(isText);
      if (
        sections.length === 0 ||
        textOfSections(sections) === textOfSections(sectionsOf(article.content, part).filter(isText))
      )
        continue;
      const rewritten = sections.find(({ edit }) => edit?.kind === "rewrite")?.blocks[0]?.statements[0]?.text;
      await coverPart(
        spaceId,
        article,
        rewritten ? (content.compiled ?? content) : { ...content, sections },
        part,
        rewritten ?? null,
      );
    }
    return { change: `Restored version ${version}`, result: undefined };
  });
}
