import { setTimeout as sleep } from "node:timers/promises";
import type { Grant } from "@/lib/access/authorize";
import { db, type Prisma } from "@/lib/platform/db";
import { getLastEventNumber, listEvents, type NumberedEvent } from "@/lib/platform/outbox";
import { poll } from "@/lib/platform/signals";
import { isIdle } from "@/lib/platform/work/space-work";
import { type SourceView, viewSources } from "./view-sources";

const PAGE = 500;
const QUIET_MS = 5000;
/** A burst of events becomes one update. */
const SETTLE_MS = 150;

/** The sources that changed up to event `id`, as they are now. */
export type ProgressUpdate = { readonly id: number; readonly idle: boolean; readonly sources: SourceView[] };

export type Watch = {
  /** Asked before every update, so that a reader who loses access stops hearing at once. */
  readonly authorize: () => Promise<Grant<"read">>;
  /** The last event that the reader has seen. */
  readonly after: number;
  readonly stop: AbortSignal;
  /** Gets null when nothing has changed. */
  readonly send: (update: ProgressUpdate | null) => void;
};

export function getProgressMark({ spaceId }: Grant<"read">): Promise<number> {
  return getLastEventNumber(db(), spaceId);
}

export async function watchProgress({ authorize, after, stop, send }: Watch): Promise<void> {
  const grant = await authorize();
  const { spaceId } = grant;
  // A number from the future belongs to a database that has since been replaced.
  let id = after > (await getProgressMark(grant)) ? 0 : after;
  let wasIdle: boolean | undefined;
  await poll(spaceId, QUIET_MS, stop, async () => {
    await authorize();
    const isQuiet = await isIdle(spaceId);
    let events: NumberedEvent[];
    do {
      events = await listEvents(db(), spaceId, id, PAGE);
      id = events.at(-1)?.seq ?? id;
      const sources = events.length > 0 ? await viewSources(db(), spaceId, { where: concernedBy(events) }) : [];
      const idle = isQuiet && events.length < PAGE && (await isIdle(spaceId));
      send(events.length > 0 || idle !== wasIdle ? { id, idle, sources } : null);
      wasIdle = idle;
    } while (events.length === PAGE);
    await sleep(SETTLE_MS);
  });
}

function concernedBy(events: readonly NumberedEvent[]): Prisma.SourceWhereInput {
  const ids = events.flatMap(({ data }) =>
    "sourceIds" in data ? data.sourceIds : "sourceId" in data ? [data.sourceId] : [],
  );
  const named = { id: { in: [...new Set(ids)] } };
  return events.some(({ name }) => name === "batch/interrupted") ? { OR: [named, { stage: { not: "done" } }] } : named;
}
