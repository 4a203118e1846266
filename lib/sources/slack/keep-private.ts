import { groupBy, unique } from "@/lib/base/collections";
import type { Tx } from "@/lib/platform/db";
import { changeMode } from "../change-mode";
import { rereadSources } from "../reread-sources";
import type { Upload } from "../upload";
import { type Listings, loadListings, parseListing } from "./listings";
import { readDayPath, readListingPath } from "./paths";

type Arrival = Pick<Upload, "name" | "bytes"> & { readonly id: string; readonly parentId?: string };

const LISTING = "It lists the people or the conversations of a Slack export, and has no messages.";
const TO_PUBLISH = "To publish it to everyone in this space, change its mode.";

/** Why a day of this conversation is not read unless somebody asks. One that the export does not show to be public is not. */
function findPrivacy(channel: string, { channels, groups, dms, mpims }: Listings): string | undefined {
  const isIt = ({ id, name }: { id: string; name?: string }): boolean =>
    id === channel || name?.normalize("NFC") === channel;
  const listed = channels?.find(isIt);
  if (groups?.some(isIt) || listed?.is_private) return `#${channel} is a private channel in Slack. ${TO_PUBLISH}`;
  if (listed) return undefined;
  if (dms?.some(isIt) || mpims?.some(isIt) || /^mpdm-|^D(?=.*\d)[A-Z\d]{6,}$/.test(channel))
    return `It holds direct messages in Slack. ${TO_PUBLISH}`;
  return channels && `“${channel}” is not among the public channels of its Slack export. ${TO_PUBLISH}`;
}

/** By their ids, why some of these files, which lie in one upload or one archive, are to be skipped. */
export async function findSlackSkips(
  tx: Tx,
  spaceId: string,
  arrivals: readonly Arrival[],
): Promise<Map<string, string>> {
  const skips = new Map<string, string>();
  const arrived = new Map<string, Listings>();
  for (const { id, name, bytes } of arrivals) {
    const place = readListingPath(name);
    const listed = place && bytes && parseListing(bytes);
    if (!place || !listed) continue;
    arrived.set(place.root, { ...arrived.get(place.root), [place.listing]: listed });
    skips.set(id, LISTING);
  }
  for (const [root, days] of groupBy(arrivals, ({ name }) => readDayPath(name)?.root)) {
    if (root === undefined) continue;
    const stored = await loadListings(tx, { spaceId, parentId: days[0].parentId ?? null, root });
    for (const [channel, own] of groupBy(days, ({ name }) => readDayPath(name)?.channel)) {
      const reason = channel && findPrivacy(channel, { ...stored, ...arrived.get(root) });
      if (reason) for (const { id } of own) skips.set(id, reason);
    }
  }
  return skips;
}

/** A listing that comes after its export's days has those read again with their people's names, or skipped if they are private. */
export async function followListings(tx: Tx, spaceId: string, arrivals: readonly Arrival[]): Promise<void> {
  const parentId = arrivals[0]?.parentId ?? null;
  const fresh = new Set(arrivals.map(({ id }) => id));
  for (const root of unique(arrivals.flatMap(({ name }) => readListingPath(name)?.root ?? []))) {
    const sources = await tx.source.findMany({
      where: { spaceId, parentId, format: "slack", name: { startsWith: root }, withdrawnAt: null, refusal: null },
      select: { id: true, name: true },
    });
    const days = sources.filter(({ id, name }) => !fresh.has(id) && readDayPath(name)?.root === root);
    for (const [channel, own] of groupBy(days, ({ name }) => readDayPath(name)?.channel)) {
      const ids = own.map(({ id }) => id);
      const reason = channel && findPrivacy(channel, await loadListings(tx, { spaceId, parentId, root }));
      if (reason) for (const id of ids) await changeMode(tx, spaceId, id, "skip");
      await rereadSources(tx, spaceId, ids, reason ? { reason } : { renderedHash: null });
    }
  }
}
