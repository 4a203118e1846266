import { z } from "zod";
import type { Grant } from "@/lib/access/authorize";
import { unique } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { parseInput } from "@/lib/base/parse-input";
import { db, type Prisma } from "@/lib/platform/db";
import { type Content, keepStatements, partOf, statementsOf } from "../content";
import { getArticle } from "../read/get-article";
import { changeArticle, type Editing } from "./change-article";

const text = z
  .string()
  .max(20_000)
  .regex(/\S/, "must not be blank")
  .regex(/^[^\0]*$/, "must not contain NUL");
const part = z.string().max(400).default("").describe("The heading of a part of the page. Empty for the lead.");
export const NewEdit = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("note"), part, text }),
  z.object({ kind: z.literal("rewrite"), part, text }),
  z.object({ kind: z.literal("pin"), part }),
  z.object({ kind: z.literal("hide"), claimId: z.string().max(64) }),
]);
export const NewText = z.object({ text });

const VIEW = { id: true, kind: true, part: true, text: true, claimIds: true, author: true, updatedAt: true } as const;
export type EditView = Prisma.EditGetPayload<{ select: typeof VIEW }>;

const ADDED = { note: "Added a note", rewrite: "Rewrote a part", pin: "Pinned a part", hide: "Hid a claim" } as const;
const REMOVED: Record<string, string> = {
  note: "Removed a note",
  rewrite: "Undid a rewrite",
  pin: "Unpinned a part",
  hide: "Showed a hidden claim",
};

/** A page also shows the edits of those that were folded or merged into it. */
const shownOn = (spaceId: string, id: string): Prisma.EditWhereInput => ({
  spaceId,
  article: { OR: [{ id }, { movedToId: id }] },
});

export async function listEdits(grant: Grant<"read">, slug: string): Promise<EditView[]> {
  const { id } = await getArticle(grant, slug);
  return db().edit.findMany({ where: shownOn(grant.spaceId, id), select: VIEW, orderBy: { createdAt: "asc" } });
}

export function addEdit(grant: Grant<"wiki:write">, slug: string, input: unknown): Promise<EditView> {
  const { spaceId } = grant;
  return changeArticle(grant, slug, async (article) => {
    const { tx, id: articleId, author, content } = article;
    const edit = parseInput(NewEdit, input);
    const row = { spaceId, id: newId(), articleId, kind: edit.kind, author };
    const compiled = content.compiled ?? content;
    if (edit.kind === "hide") {
      const claimIds = [edit.claimId];
      if (!Object.hasOwn(content.citations, edit.claimId))
        throw new AppError("not_found", "The article has no such claim.");
      return {
        change: ADDED.hide,
        claimIds,
        result: await tx.edit.create({ data: { ...row, part: "", claimIds }, select: VIEW }),
      };
    }
    if (edit.part && !content.sections.some((section) => partOf(section) === edit.part))
      throw new AppError("invalid_request", "part: the article has no part with that heading.");
    const sections = compiled.sections.filter((section) => edit.part && partOf(section) === edit.part);
    const claimIds = unique(statementsOf({ sections }).flatMap((statement) => statement.claimIds));
    const result =
      edit.kind === "note"
        ? await tx.edit.create({ data: { ...row, part: edit.part, text: edit.text, claimIds }, select: VIEW })
        : await coverPart(spaceId, article, compiled, edit.part, edit.kind === "rewrite" ? edit.text : null);
    return { change: ADDED[edit.kind], result };
  });
}

/** Pins a part as `from` has it, or with `text` rewrites it. A part has one such edit at a time. */
export async function coverPart(
  spaceId: string,
  { tx, id: articleId, author }: Editing,
  from: Content,
  part: string,
  text: string | null,
): Promise<EditView> {
  const sections = from.sections.filter((section) => partOf(section) === part);
  if (text === null && sections.length === 0) throw new AppError("conflict", "That part has no compiled text to pin.");
  const content = keepStatements({ sections, citations: from.citations }, () => true);
  const claimIds = unique(statementsOf(content).flatMap((statement) => statement.claimIds));
  await tx.edit.deleteMany({ where: { ...shownOn(spaceId, articleId), part, kind: { in: ["pin", "rewrite"] } } });
  const kind = text === null ? "pin" : "rewrite";
  return tx.edit.create({
    data: { spaceId, id: newId(), articleId, kind, part, text, content, claimIds, author },
    select: VIEW,
  });
}

export function reviseEdit(grant: Grant<"wiki:write">, slug: string, id: string, input: unknown): Promise<EditView> {
  const { spaceId } = grant;
  return changeArticle(grant, slug, async (article) => {
    const { tx, author, content } = article;
    const { kind, part } = await getEdit(spaceId, article, id);
    const { text } = parseInput(NewText, input);
    if (kind === "hide") throw new AppError("conflict", "That edit has no text.");
    // Saving a rewrite again says that it takes account of the claims as they now are.
    if (kind !== "note")
      return {
        change: ADDED.rewrite,
        result: await coverPart(spaceId, article, content.compiled ?? content, part, text),
      };
    const data = { text, author, updatedAt: new Date() };
    return {
      change: "Changed a note",
      result: await tx.edit.update({ where: { spaceId_id: { spaceId, id } }, data, select: VIEW }),
    };
  });
}

export function removeEdit(grant: Grant<"wiki:write">, slug: string, id: string): Promise<void> {
  const { spaceId } = grant;
  return changeArticle(grant, slug, async (article) => {
    const { kind, claimIds } = await getEdit(spaceId, article, id);
    await article.tx.edit.deleteMany({ where: { spaceId, id } });
    return { change: REMOVED[kind] ?? "", claimIds, result: undefined };
  });
}

async function getEdit(spaceId: string, { tx, id: articleId }: Editing, id: string): Promise<EditView> {
  const edit = await tx.edit.findFirst({ where: { ...shownOn(spaceId, articleId), id }, select: VIEW });
  if (!edit) throw new AppError("not_found", "There is no such edit.");
  return edit;
}
