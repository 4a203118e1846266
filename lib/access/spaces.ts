import { z } from "zod";
import { newId } from "@/lib/base/ids";
import { type Page, type PageRequest, toPage } from "@/lib/base/pages";
import { line, parseInput } from "@/lib/base/parse-input";
import { db, type Tx } from "@/lib/platform/db";
import type { Grant, Role } from "./authorize";

export type SpaceView = { readonly id: string; readonly name: string; readonly role: Role };

export const SpaceName = z.object({ name: line(100) });

export async function createSpace(tx: Tx, ownerId: string, name: string): Promise<SpaceView> {
  const members = { create: { userId: ownerId, role: "owner" } } as const;
  const { id } = await tx.space.create({ data: { id: newId(), name, ownerId, members } });
  return { id, name, role: "owner" };
}

/** Oldest first. */
export async function listSpaces(userId: string, page: PageRequest, onlySpaceId?: string): Promise<Page<SpaceView>> {
  const members = await db().member.findMany({
    where: { userId, spaceId: { gt: page.cursor, equals: onlySpaceId } },
    include: { space: true },
    orderBy: { spaceId: "asc" },
    take: page.limit + 1,
  });
  const spaces = members.map(({ space, role }) => ({ id: space.id, name: space.name, role }));
  return toPage(spaces, page, (space) => space.id);
}

export async function getSpace({ spaceId, role }: Grant<"read">): Promise<SpaceView> {
  const { id, name } = await db().space.findUniqueOrThrow({ where: { id: spaceId } });
  return { id, name, role };
}

export async function renameSpace({ spaceId, role }: Grant<"space:write">, input: unknown): Promise<SpaceView> {
  const { id, name } = await db().space.update({ where: { id: spaceId }, data: parseInput(SpaceName, input) });
  return { id, name, role };
}

export async function listOwnedSpaceIds(ownerId: string): Promise<string[]> {
  const spaces = await db().space.findMany({ where: { ownerId }, select: { id: true }, orderBy: { id: "asc" } });
  return spaces.map(({ id }) => id);
}

/** Where a user lands: the space that they were last in, or else one that has something to read. */
export async function findHomeSpaceId(userId: string, lastId?: string): Promise<string | null> {
  for (const space of [{ id: lastId ?? "" }, { sources: { some: {} } }, {}]) {
    const member = await db().member.findFirst({
      where: { userId, space },
      orderBy: [{ role: "asc" }, { spaceId: "asc" }],
    });
    if (member) return member.spaceId;
  }
  return null;
}
