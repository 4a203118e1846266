import type { Grant } from "@/lib/access/authorize";
import { groupBy, isPresent, unique } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import { type Page, type PageRequest, toPage } from "@/lib/base/pages";
import { db, type Prisma, type Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import type { Mode, Strategy } from "@/lib/platform/generated/enums";
import { findBatch, listSourceWork } from "@/lib/platform/work/space-work";
import { type Contents, findContents, findGaps, HOLDER_FORMATS } from "./find-gaps";
import type { Field, Origin } from "./findings";
import type { Gap } from "./gaps";
import { AUTHORITIES, listOrigins } from "./metadata";
import { isSupportedNow } from "./read-supported";
import { describeProgress, type Progress } from "./source-status";

/** Why a source that was to be compiled is only searchable. */
export type Hold = "approval" | "declined" | "budget" | "size";

export type SourceView = Progress &
  Record<Field, string | null> & {
    readonly id: string;
    readonly documentId: string;
    readonly name: string;
    readonly format: string | null;
    readonly url: string | null;
    /** The archive or mail that held it. */
    readonly parentId: string | null;
    readonly parentName: string | null;
    /** Where the title, the date and the author came from. */
    readonly origins: Record<Field, Origin | null>;
    readonly authority: (typeof AUTHORITIES)[number];
    /** "retrieval" while it is held. */
    readonly mode: Mode;
    readonly hold: Hold | null;
    /** Why it is not, or not all, in the wiki. */
    readonly gap: Gap | null;
    readonly strategy: Strategy;
    /** A person has kept it from the model. */
    readonly asWritten: boolean;
    /** Which compiler read it, once one has. */
    readonly compiler: string | null;
    readonly warnings: string[];
    /** What the model is doing with it now that it has been read, in words for people. */
    readonly doing: string | null;
    readonly erased: boolean;
  };

const UNDATED =
  "It has no date, so Ibid cannot tell whether it is newer than other sources. Give it one under Details.";

const SUPPORTED_NOW = "Its type was not supported when it was added, and is now. Retry reads it.";

const PLAIN =
  "The budget ran out while it was compiled, so its pages may be plain. The model finishes them when there is room.";

/** An archive is as good as what it holds. */
function judgeContents(contents?: Contents): Partial<Pick<Source, "refusal" | "reason">> {
  if (!contents?.refused) return {};
  const { files, refused, failed } = contents;
  const holds = `It holds ${countOf(files, "file")}, listed separately`;
  if (refused < files) return { reason: `${holds}. ${countOf(refused, "was", "were")} not read.` };
  return { refusal: failed > 0 ? "failed" : "skipped", reason: `${holds}, and nothing in it was read.` };
}

/** Only once it has been compiled, since a model may yet find the date. A warning of a doubtful date says it already. */
function isUndated({ date, planId, stage, warnings, format, reason }: Source): boolean {
  // An archive, a mailbox and a picture that has a reason have no sentences to date.
  if (format === "zip" || format === "mbox" || (format === "picture" && reason)) return false;
  return !date && planId !== null && stage === "done" && !warnings.some((warning) => warning.includes("undated"));
}

type Query = Pick<Prisma.SourceFindManyArgs, "where" | "take">;

export async function viewSources(tx: Tx, spaceId: string, { where, take }: Query): Promise<SourceView[]> {
  const rows = await tx.source.findMany({ where: { ...where, spaceId }, orderBy: { id: "asc" }, take });
  const own = { spaceId, sourceId: { in: rows.map(({ id }) => id) } };
  const work = groupBy(await listSourceWork(tx, spaceId, own.sourceId.in), (item) => item.sourceId);
  const pages = groupBy(await tx.webPage.findMany({ where: own }), (page) => page.sourceId);
  const otherIds = rows.flatMap(({ copyOfId, parentId }) => [copyOfId, parentId]).filter(isPresent);
  const others =
    otherIds.length > 0
      ? await tx.source.findMany({ where: { spaceId, id: { in: unique(otherIds) } }, select: { id: true, name: true } })
      : [];
  const nameOf = new Map<string | null, string>(others.map(({ id, name }) => [id, name]));
  const batch = await findBatch(tx, spaceId);
  const gaps = await findGaps(tx, spaceId, own.sourceId.in);
  const holders = rows.filter(({ format, refusal }) => HOLDER_FORMATS.includes(format) && !refusal);
  const contents = await findContents(
    tx,
    spaceId,
    holders.map(({ id }) => id),
  );
  const isInBatch = ({ stage }: (typeof rows)[number]): boolean => stage !== "extract" && stage !== "done";
  const space = rows.some(isInBatch)
    ? await tx.space.findUnique({ where: { id: spaceId }, select: { doing: true } })
    : null;
  return rows.map((row) => {
    const { id, documentId, name, format, parentId, title, date, author, strategy, compiler, rejected } = row;
    const [page, first] = [pages.get(id)?.[0], nameOf.get(row.copyOfId)];
    const hold = row.mode === "graph" && !row.refusal ? (row.hold as SourceView["hold"]) : null;
    // Parts that were cancelled by lowering the mode are not wanted any more.
    const ownWork = (work.get(id) ?? []).filter(
      ({ kind, status }) => row.mode === "graph" || kind === "read" || status !== "failed",
    );
    const gap = gaps.get(id) ?? null;
    const reason = first ? `It is a duplicate of ${first}.` : gap === "plain" ? PLAIN : row.reason;
    const leftOut =
      rejected > 0
        ? `Its own sentences stand in for ${countOf(rejected, "proposed claim")} that they did not bear out.`
        : null;
    return {
      ...{
        id,
        documentId,
        name,
        format,
        url: page?.url ?? null,
        parentId,
        title,
        date,
        author,
        origins: listOrigins(row),
      },
      asWritten: row.asWritten,
      parentName: nameOf.get(parentId) ?? null,
      authority: AUTHORITIES[row.authority + 1] ?? "normal",
      ...{ mode: hold ? "retrieval" : row.mode, hold, gap, strategy, compiler, erased: row.erasedAt !== null },
      doing: isInBatch(row) ? (space?.doing ?? null) : null,
      warnings: [...row.unread, ...row.warnings, page?.problem, leftOut, isUndated(row) ? UNDATED : null].filter(
        isPresent,
      ),
      ...describeProgress({ ...row, hold, reason, ...judgeContents(contents.get(id)) }, ownWork, batch),
      ...(isSupportedNow(row) && { reason: SUPPORTED_NOW, retryable: true }),
    };
  });
}

export async function listSources({ spaceId }: Grant<"read">, page: PageRequest): Promise<Page<SourceView>> {
  const sources = await viewSources(db(), spaceId, { where: { id: { gt: page.cursor } }, take: page.limit + 1 });
  return toPage(sources, page, ({ id }) => id);
}

export function listLiveSources({ spaceId }: Grant<"read">): Promise<SourceView[]> {
  return viewSources(db(), spaceId, { where: { withdrawnAt: null } });
}

/** The latest few, withdrawn ones too. */
export function listLatestSources({ spaceId }: Grant<"read">, take: number): Promise<SourceView[]> {
  return viewSources(db(), spaceId, { where: { erasedAt: null }, take: -take });
}

export async function getSource({ spaceId }: Grant<"read">, id: string): Promise<SourceView> {
  const [source] = await viewSources(db(), spaceId, { where: { id } });
  if (!source) throw new AppError("not_found", "There is no such source.");
  return source;
}
