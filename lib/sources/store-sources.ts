import { countOf } from "@/lib/base/format";
import { newId } from "@/lib/base/ids";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import { emit } from "@/lib/platform/outbox";
import { settings } from "@/lib/platform/settings";
import { askFirst } from "./ask-first";
import { getSourceRow } from "./family";
import type { Finding } from "./findings";
import { findFormat, usualExtension, withoutFolders, withPicturesLast } from "./formats";
import { judgeArrivals, type Unjudged } from "./judge-arrivals";
import { logSteps, type PassedStep } from "./log-steps";
import { followListings } from "./slack/keep-private";

type Known = {
  readonly given: Finding[];
  readonly authority: number;
  readonly correctsId: string;
  readonly correction: object;
};

export type NewSource = Unjudged & {
  readonly fingerprint: string;
  readonly parentId?: string;
  readonly inherited?: Finding[];
  readonly authority?: number;

  readonly known?: Known;
};

/** Receipt and triage: stores new sources, and queues the reading of those that are worth it. */
export async function storeSources(
  tx: Tx,
  spaceId: string,
  addedById: string,
  sources: readonly NewSource[],
): Promise<void> {
  const judged = await judgeArrivals(tx, spaceId, sources);
  const rows = judged.map(([source, judgement]) => {
    const { id, name, format, fingerprint, contentHash, date = null, parentId = null, inherited = [] } = source;
    return {
      ...{
        spaceId,
        id,
        documentId: newId(),
        addedById,
        name,
        format,
        fingerprint,
        contentHash,
        parentId,
        date,
        inherited,
      },
      ...judgement,
      given: date ? [{ field: "date", value: date, origin: "user" }] : [],
      authority: source.authority ?? 0,
      strategy: source.strategy ?? settings().IBID_STRATEGY,
      hold: source.confirm && !judgement.refusal ? "approval" : null,
      stage: judgement.refusal ? ("done" as const) : ("extract" as const),
      ...source.known,
    };
  });
  await insertRows(tx, "Source", rows);
  await insertRows(
    tx,
    "WebPage",
    sources.flatMap(({ id, url }) => (url ? [{ spaceId, sourceId: id, url }] : [])),
  );
  for (const source of sources) await storeOriginal(tx, spaceId, source);
  await followListings(tx, spaceId, sources);
  await logSteps(
    tx,
    spaceId,
    judged.flatMap(([{ id, bytes }, { reason }]): PassedStep[] => [
      [id, "receipt", bytes ? countOf(bytes.length, "byte") : undefined],
      [id, "triage", reason ?? "Accepted"],
    ]),
  );
  const refused = rows.filter((row) => row.refusal).map((row) => row.id);
  const accepted = withPicturesLast(rows.filter((row) => !row.refusal)).map((row) => row.id);
  const parentId = sources[0]?.parentId;
  if (parentId && (await getSourceRow(tx, spaceId, parentId)).asksIfLarge)
    await askFirst(tx, { spaceId, inBrowser: true }, accepted);
  if (refused.length > 0) await emit(tx, spaceId, "sources/progressed", { sourceIds: refused });
  if (accepted.length > 0) await emit(tx, spaceId, "sources/received", { sourceIds: accepted });
}

export async function storeOriginal(
  tx: Tx,
  spaceId: string,
  { id, name, format, bytes, contentHash }: Unjudged,
): Promise<void> {
  if (!bytes) return;
  // Pasted text and web pages may have names that no program would open.
  const fileName =
    withoutFolders(name, format).replaceAll("/", "-") +
    (format && findFormat(name) !== format ? usualExtension(format) : "");
  await tx.$executeRaw`
    INSERT INTO "Original" ("spaceId", "sourceId", hash, name, bytes) VALUES (${spaceId}, ${id}, ${contentHash}, ${fileName}, ${bytes})
    ON CONFLICT ("spaceId", "sourceId", hash) DO UPDATE SET name = excluded.name`;
}
