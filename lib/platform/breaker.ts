import { holderName } from "./connection";
import { db } from "./db";
import { log } from "./log";
import { configuredCompiler, settings } from "./settings";
import { signal } from "./signals";
import { WORK_TOPIC } from "./work/open-work";

const FAILURES_TO_OPEN = 5;

/** Each has a breaker of its own, so that a missing embedding model stops no compile. */
export type Circuit = "chat" | "embeddings";
export type BreakerView = {
  /** "probing" from the end of the wait until a call has been answered. */
  readonly state: "closed" | "open" | "probing";
  readonly reason: string | null;
  /** Calls in a row that failed. */
  readonly failures: number;
  readonly retryAt: Date | null;
};
/** Leave to make one call. Hand it back with `recordAnswer`, `recordFailure` or `dropCall`. */
export type Call = { readonly circuit: Circuit; readonly isProbe: boolean };

/** The chat model's breaker, or the embedding model's when only that one has tripped. */
export async function getBreaker(): Promise<BreakerView> {
  const [breaker] = await db().$queryRaw<BreakerView[]>`
    SELECT CASE WHEN "retryAt" IS NULL THEN 'closed' WHEN "retryAt" > now() THEN 'open' ELSE 'probing' END AS state,
      reason, failures, "retryAt"
    FROM "Breaker" ORDER BY "retryAt" IS NULL, id LIMIT 1`;
  return breaker ?? { state: "closed", reason: null, failures: 0, retryAt: null };
}

/** Lets every call through while the breaker is closed, and one alone when its wait is over. Others get its reason. */
export async function admitCall(circuit: Circuit): Promise<Call | { readonly refusal: string }> {
  const [tripped] = await db().$queryRaw<{ reason: string; isProbe: boolean }[]>`
    WITH probe AS (
      UPDATE "Breaker" SET holder = ${holderName()},
        "leasedUntil" = now() + make_interval(secs => ${settings().IBID_MODEL_TIMEOUT_SECONDS + 1})
      WHERE id = ${circuit} AND "retryAt" <= now() AND holder IS NULL RETURNING id)
    SELECT reason, EXISTS (SELECT 1 FROM probe) AS "isProbe" FROM "Breaker" WHERE id = ${circuit} AND "retryAt" IS NOT NULL`;
  return tripped && !tripped.isProbe ? { refusal: tripped.reason } : { circuit, isProbe: tripped !== undefined };
}

/** Only a probe closes the breaker: an answer to a call made before it opened says nothing of the server now. */
export async function recordAnswer({ circuit, isProbe }: Call): Promise<void> {
  await db().$executeRaw`
    DELETE FROM "Breaker" WHERE id = ${circuit} AND ("retryAt" IS NULL OR ${isProbe} AND "retryAt" <= now())
    RETURNING ${signal(WORK_TOPIC)}`;
  if (isProbe) log().warn({ circuit }, "the model answered a probe");
}

/** Opens the breaker at the fifth failure in a row, after a failed probe, or for as long as the server asked. */
export async function recordFailure(
  { circuit, isProbe }: Call,
  reason: string,
  retryAfterSeconds: number | null,
): Promise<{ failures: number; secondsLeft: number | null }> {
  const [after] = await db().$queryRaw<[{ failures: number; secondsLeft: number | null }]>`
    INSERT INTO "Breaker" AS b (id, failures, reason, "retryAt")
    VALUES (${circuit}, 1, ${reason}, now() + make_interval(secs => ${retryAfterSeconds}))
    ON CONFLICT (id) DO UPDATE SET failures = b.failures + 1, reason = excluded.reason,
      "retryAt" = greatest(b."retryAt", coalesce(excluded."retryAt",
        CASE WHEN ${isProbe} OR b."retryAt" IS NULL AND b.failures + 1 >= ${FAILURES_TO_OPEN}
          THEN now() + make_interval(secs => ${settings().IBID_BREAKER_SECONDS}) END)),
      holder = CASE WHEN NOT ${isProbe} THEN b.holder END
    RETURNING failures, extract(epoch FROM "retryAt" - now())::float8 AS "secondsLeft"`;
  if (after.secondsLeft !== null) log().warn({ circuit, reason, ...after }, "model work is paused");
  return after;
}

/** For a call that was hung up on, which shows nothing either way. */
export async function dropCall({ circuit, isProbe }: Call): Promise<void> {
  if (isProbe) await db().breaker.updateMany({ where: { id: circuit, holder: holderName() }, data: { holder: null } });
}

/** For start-up: nothing would ever probe a model that is no longer configured. */
export async function dropUnusedBreakers(): Promise<void> {
  const used: Circuit[] = configuredCompiler() === "model" ? ["chat"] : [];
  if (settings().IBID_EMBEDDINGS === "openai") used.push("embeddings");
  await db().breaker.deleteMany({ where: { id: { notIn: used } } });
}
