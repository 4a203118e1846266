import { verify } from "@node-rs/argon2";
import { Password } from "@/lib/access/accounts";
import { guessingQueues, paceFailures } from "@/lib/access/pacing";
import { addressOf } from "@/lib/base/addresses";
import { AppError } from "@/lib/base/errors";
import type { Client } from "@/lib/base/headers";
import { sha256 } from "@/lib/base/ids";
import { loadPicture, type PictureBytes } from "@/lib/documents/pictures/load-pictures";
import { db } from "@/lib/platform/db";
import type { Share } from "@/lib/platform/generated/client";
import type { Offer } from "./shared-pages";
import { WHY_STOPPED } from "./stopped";
import { type GuestView, isPictureShared, viewAsGuest } from "./view-as-guest";

/** `view` is null while the link waits for its password. */
export type Opened = { readonly path: string; readonly indexable: boolean; readonly view: GuestView | null };

const NO_LINK = "There is no such link.";

/** Looked up for every request, so a revoked, expired or stopped link stops at once. */
async function getLive(token: string): Promise<Share> {
  const [share] = await db().$queryRaw<
    Share[]
  >`SELECT * FROM "Share" s WHERE token = ${token} AND ${WHY_STOPPED} IS NULL`;
  if (!share || (share.expiresAt && share.expiresAt <= new Date())) throw new AppError("not_found", NO_LINK);
  return share;
}

/** What a browser keeps to show that it knew the password. The hash's salt makes it unguessable. */
const keyOf = ({ token, passwordHash }: Share): string => sha256(`${token} ${passwordHash}`);

function isUnlocked(share: Share, key = ""): boolean {
  return share.passwordHash === null || sha256(key) === sha256(keyOf(share));
}

function offerOf(share: Share): Offer & { readonly path: string } {
  const { id, token, spaceId, articleId, topicSlug, quotes, wholeSources, indexable, createdAt } = share;
  const frozen = share.frozen && { frozenId: id, frozenAt: createdAt };
  return { spaceId, articleId, topicSlug, quotes, wholeSources, path: addressOf.share(token, indexable), ...frozen };
}

/** The token is the guest's grant. */
export async function openShare(token: string, key: string | undefined, slug?: string, part?: string): Promise<Opened> {
  const share = await getLive(token);
  const offer = offerOf(share);
  const view = isUnlocked(share, key) ? await viewAsGuest(offer, slug, part) : null;
  return { path: offer.path, indexable: share.indexable, view };
}

/** A picture that the link's page with this slug shows now. Every refusal is the same. */
export async function openSharedPicture(
  token: string,
  key: string | undefined,
  id: string,
  slug?: string,
): Promise<PictureBytes> {
  const share = await getLive(token);
  if (!isUnlocked(share, key) || !(await isPictureShared(offerOf(share), id, slug)))
    throw new AppError("not_found", NO_LINK);
  return loadPicture(share.spaceId, id);
}

/** Returns the key. */
export async function unlockShare(token: string, password: unknown, client: Client): Promise<string> {
  const share = await getLive(token);
  return paceFailures(guessingQueues(share.id, client), async () => {
    if (!share.passwordHash || !(await verify(share.passwordHash, Password.catch("").parse(password))))
      throw new AppError("forbidden", "That is not the password.");
    return keyOf(share);
  });
}

export async function countView(token: string): Promise<void> {
  await db().share.updateMany({ where: { token }, data: { views: { increment: 1 }, viewedAt: new Date() } });
}
