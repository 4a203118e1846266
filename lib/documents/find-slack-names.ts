import { db } from "@/lib/platform/db";
import type { Source } from "@/lib/platform/generated/client";
import { loadListings } from "@/lib/sources/slack/listings";
import { readDayPath } from "@/lib/sources/slack/paths";

/** By their ids, the people and public channels that the export around a day's file lists, and that the file refers to. */
export async function findSlackNames(
  { spaceId, parentId, name }: Pick<Source, "spaceId" | "parentId" | "name">,
  bytes: Uint8Array,
): Promise<Record<string, string> | undefined> {
  const root = readDayPath(name)?.root;
  if (root === undefined) return undefined;
  const { users = [], org_users = [], channels = [] } = await loadListings(db(), { spaceId, parentId, root });
  const wanted = new Set(new TextDecoder().decode(bytes).match(/(?<=["@#])[A-Z][A-Z\d_]*/g));
  return Object.fromEntries(
    [...org_users, ...users, ...channels]
      .filter(({ id }) => wanted.has(id))
      .map(({ id, name, real_name, profile }) => [
        id,
        profile?.real_name || real_name || profile?.display_name || name || id,
      ]),
  );
}
