import { AppError } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";

const WINDOW_MINUTES = 15;
const LIMITS = { "sign-in:email": 10, "sign-in:address": 100, "sign-up:address": 200 } as const;
type Limit = keyof typeof LIMITS;

/** Counts an attempt before it is made, so that parallel guesses cannot outrun the limit. */
export async function spendAttempt(limit: Limit, who: string): Promise<void> {
  await db().$executeRaw`DELETE FROM "RateLimit" WHERE "resetsAt" < now()`;
  const [row] = await db().$queryRaw<{ count: number; resetsAt: Date }[]>`
    INSERT INTO "RateLimit" AS r VALUES (${hashId(limit, who)}, 1, now() + make_interval(mins => ${WINDOW_MINUTES}))
    ON CONFLICT (key) DO UPDATE SET count = r.count + 1 RETURNING count, "resetsAt"`;
  if (!row || row.count <= LIMITS[limit]) return;
  const minutes = Math.max(1, Math.ceil((row.resetsAt.getTime() - Date.now()) / 60_000));
  throw new AppError("rate_limited", `Too many attempts. Try again in ${countOf(minutes, "minute")}.`);
}

export async function refundAttempt(limit: Limit, who: string): Promise<void> {
  await db().rateLimit.updateMany({ where: { key: hashId(limit, who) }, data: { count: { decrement: 1 } } });
}
