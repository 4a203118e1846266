import { hashId } from "@/lib/base/ids";
import { listChunks } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { mapPolitely } from "@/lib/platform/map-politely";
import { emit } from "@/lib/platform/outbox";
import { settings } from "@/lib/platform/settings";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { replaceEntries } from "../keywords/store-entries";
import { dropUnusedVectors } from "../vectors/store-vectors";
import { listPassages } from "./list-passages";

/** Makes a rendered source searchable, before anything is extracted from it. */
export async function indexPassages(lease: Lease): Promise<StepResult> {
  const { spaceId, targetId: id } = lease;
  const { document, refusal, mode, author, date, ...source } = await db().source.findUniqueOrThrow({
    where: { spaceId_id: { spaceId, id } },
    include: { document: true },
  });
  const title = source.title ?? source.name;
  const revisionId = refusal || mode === "metadata" ? undefined : document?.revisionId;
  const stamp = hashId(revisionId, title, author, date);
  const indexed = await db().searchEntry.findFirst({
    where: { spaceId, type: "passage", ownerId: id },
    select: { stamp: true },
  });
  if (indexed ? indexed.stamp === stamp : !revisionId) return "next";
  const chunks = revisionId ? await listChunks(spaceId, revisionId) : [];
  const passages = await mapPolitely(chunks, ({ paragraphs }) => listPassages({ id, title, author, date }, paragraphs));
  const entries = passages.flat().map((entry) => ({ ...entry, stamp }));
  await commit(lease, spaceId, async (tx) => {
    await replaceEntries(tx, { spaceId, type: "passage" }, [id], entries);
    if (indexed) await dropUnusedVectors(tx, spaceId, [id]);
    if (settings().IBID_EMBEDDINGS !== "off") await emit(tx, spaceId, "passages/indexed", {});
  });
  return "next";
}
