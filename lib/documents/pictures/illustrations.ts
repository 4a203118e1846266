import { unique } from "@/lib/base/collections";
import { db, type Tx } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import { cancelWork } from "@/lib/platform/work/space-work";
import { logSteps } from "@/lib/sources/log-steps";
import { rereadSources } from "@/lib/sources/reread-sources";
import { findShownFiles, type PictureRef } from "./find-pictures";
import { keyOf } from "./match-picture-file";

// A picture file that a note shows is on that note's page. It is lowered to the mode "retrieval", so that it gets no page
// of its own and costs nothing. That happens once, so a person can raise the mode again.

const SET_ASIDE = "A note shows it, so it is only searchable, and gets no page of its own.";
const NOT_YET = { mode: "graph", steps: { none: { detail: SET_ASIDE } } } as const;

/** For a note that has just been read: sets aside the pictures that came before it. */
export async function setAsideShownBy(tx: Tx, spaceId: string, refs: readonly PictureRef[]): Promise<void> {
  const where = { spaceId, id: { in: await findShownFiles(tx, spaceId, refs) }, refusal: null, ...NOT_YET };
  if (where.id.in.length === 0) return;
  const ids = (await tx.source.findMany({ where, select: { id: true } })).map(({ id }) => id);
  await cancelWork(tx, spaceId, ids);
  await rereadSources(tx, spaceId, ids, await setAside(tx, spaceId, ids));
}

/** For a picture that is about to be read: whether a note that came before it shows it, under any of its names. */
export async function isToBeSetAside({ spaceId, id, name }: Source): Promise<boolean> {
  if ((await db().source.count({ where: { spaceId, id, ...NOT_YET } })) === 0) return false;
  const copies = await db().source.findMany({ where: { spaceId, copyOfId: id }, select: { name: true } });
  const keys = unique([name, ...copies.map((copy) => copy.name)].map(keyOf));
  const links = await db().pictureLink.findMany({
    where: { spaceId, key: { in: keys }, source: { withdrawnAt: null } },
  });
  return (await findShownFiles(db(), spaceId, links)).includes(id);
}

/** Records the step, and gives the change to make to the sources. */
export async function setAside(
  tx: Tx,
  spaceId: string,
  ids: string[],
): Promise<Pick<Source, "mode" | "hold" | "reason">> {
  await logSteps(
    tx,
    spaceId,
    ids.map((id) => [id, "mode", SET_ASIDE]),
  );
  return { mode: "retrieval", hold: null, reason: SET_ASIDE };
}
