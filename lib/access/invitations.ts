import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import { newId, newSecret, sha256 } from "@/lib/base/ids";
import { parseInput } from "@/lib/base/parse-input";
import { db, type Prisma, type Tx } from "@/lib/platform/db";
import { audit } from "./audit";
import type { AdminGrant, Grant, Role } from "./authorize";

export const NewInvitation = z.object({
  role: z.enum(["editor", "viewer"]).default("viewer"),
  days: z.int().min(1).max(30).default(7).describe("How long the link works."),
  reusable: z.boolean().default(false).describe("Anyone with the link can join, not only the first."),
});

export type InvitationView = {
  readonly id: string;
  readonly role: Role;
  readonly reusable: boolean;
  readonly createdAt: Date;
  readonly expiresAt: Date;
};
/** What the holder of a link is told before they accept. */
export type Welcome = { readonly by: string; readonly role: Role; readonly space: { id: string; name: string } | null };

/** An owner invites to their space; an administrator to this Ibid. */
type Host = Grant<"member:write"> | AdminGrant;

const VIEW = { id: true, role: true, reusable: true, createdAt: true, expiresAt: true } as const;
const spaceOf = (host: Host): string | null => ("spaceId" in host ? host.spaceId : null);
const live = (token: string): Prisma.InvitationWhereInput => ({
  hash: sha256(token),
  expiresAt: { gt: new Date() },
  createdBy: { suspendedAt: null },
});

/** Only the hash is kept, so this is the one time that the link can be read. */
export function createInvitation(host: Host, input: unknown): Promise<InvitationView & { token: string }> {
  const { days, role, reusable } = parseInput(NewInvitation, input);
  const [token, spaceId, expiresAt] = [newSecret(), spaceOf(host), new Date(Date.now() + days * 86_400_000)];
  const data = { id: newId(), hash: sha256(token), spaceId, role, reusable, expiresAt, createdById: host.actorId };
  const terms = [spaceId && role, reusable ? "for anyone" : "for one person", countOf(days, "day")];
  return db().$transaction(async (tx) => {
    await audit(tx, host, "invitation.made", null, terms.filter(Boolean).join(", "));
    return { ...(await tx.invitation.create({ data, select: VIEW })), token };
  });
}

export function listInvitations(host: Host): Promise<InvitationView[]> {
  const where = { spaceId: spaceOf(host), expiresAt: { gt: new Date() } };
  return db().invitation.findMany({ where, select: VIEW, orderBy: { id: "desc" } });
}

export function revokeInvitation(host: Host, id: string): Promise<void> {
  return db().$transaction(async (tx) => {
    const { count } = await tx.invitation.deleteMany({ where: { id, spaceId: spaceOf(host) } });
    if (count === 0) throw new AppError("not_found", "There is no such invitation.");
    await audit(tx, host, "invitation.revoked");
  });
}

export async function findWelcome(token: string): Promise<Welcome | null> {
  const select = { role: true, createdBy: { select: { name: true } }, space: { select: { id: true, name: true } } };
  const found = await db().invitation.findFirst({ where: live(token), select });
  return found && { by: found.createdBy.name, role: found.role, space: found.space };
}

export function acceptInvitation(userId: string, token: string): Promise<string | null> {
  return db().$transaction((tx) => redeemInvitation(tx, userId, token));
}

/** Returns the space that it leads to. Someone who is a member already keeps their role, and uses nothing up. */
export async function redeemInvitation(tx: Tx, userId: string, token: string): Promise<string | null> {
  const gone = new AppError("not_found", "This invitation has expired, was used or was revoked. Ask for a new one.");
  const found = await tx.invitation.findFirst({ where: live(token) });
  if (!found) throw gone;
  const { id, spaceId, role, reusable, createdById } = found;
  if (spaceId) {
    const data = { spaceId, userId, role, invitationId: id };
    if ((await tx.member.createMany({ data, skipDuplicates: true })).count === 0) return spaceId;
  }
  // Of two who race for one place, only one deletes the row.
  if (!reusable && (await tx.invitation.deleteMany({ where: { id } })).count === 0) throw gone;
  await audit(tx, { spaceId, actorId: userId }, "member.joined", createdById, spaceId ? role : undefined);
  return spaceId;
}
