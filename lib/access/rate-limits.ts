import { AppError } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";
import { settings } from "@/lib/platform/settings";

/** How many, in how many minutes, of what. */
const LIMITS = {
  "sign-in:email": () => [10, 15, "attempts"],
  "sign-in:address": () => [100, 15, "attempts"],
  "sign-up:address": () => [200, 15, "attempts"],
  "reset:email": () => [3, 15, "attempts"],
  "reset:address": () => [20, 15, "attempts"],
  "share:address": () => [10, 15, "attempts"],
  "share:link": () => [100, 15, "attempts"],
  upload: () => [settings().IBID_UPLOADS_PER_MINUTE, 1, "uploads"],
  ask: () => [settings().IBID_ASKS_PER_MINUTE, 1, "questions"],
} satisfies Record<string, () => [number, number, string]>;
export type Limit = keyof typeof LIMITS;

/** Counts an attempt in Postgres before it is made, so that neither parallel guesses nor more processes outrun the limit. */
export async function spendAttempt(limit: Limit, who: string): Promise<void> {
  const [most, minutes, what] = LIMITS[limit]();
  const [{ count, waitSeconds }] = await db().$queryRaw<[{ count: number; waitSeconds: number }]>`
    INSERT INTO "RateLimit" AS r VALUES (${hashId(limit, who)}, 1, now() + make_interval(mins => ${minutes}))
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN r."resetsAt" < now() THEN 1 ELSE r.count + 1 END,
      "resetsAt" = CASE WHEN r."resetsAt" < now() THEN excluded."resetsAt" ELSE r."resetsAt" END
    RETURNING count, greatest(1, ceil(extract(epoch FROM "resetsAt" - now())))::int AS "waitSeconds"`;
  if (count <= most) return;
  const wait = waitSeconds < 60 ? countOf(waitSeconds, "second") : countOf(Math.ceil(waitSeconds / 60), "minute");
  throw new AppError("rate_limited", `Too many ${what}. Try again in ${wait}.`, { waitSeconds });
}

/** Runs `check` under these limits, and counts it only if it fails. */
export async function limitFailures<T>(limits: Partial<Record<Limit, string>>, check: () => Promise<T>): Promise<T> {
  const counted = Object.entries(limits) as [Limit, string][];
  for (const [limit, who] of counted) await spendAttempt(limit, who);
  const result = await check();
  const key = { in: counted.map((parts) => hashId(...parts)) };
  await db().rateLimit.updateMany({ where: { key }, data: { count: { decrement: 1 } } });
  return result;
}

export async function forgetAttempts(limit: Limit, who: string): Promise<void> {
  await db().rateLimit.deleteMany({ where: { key: hashId(limit, who) } });
}
