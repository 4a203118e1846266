import { db } from "./db";
import { configuredCompiler } from "./settings";

export type BreakerView = {
  /** "probing" from the end of the wait until a call has been answered. */
  readonly state: "closed" | "open" | "probing";
  readonly reason: string | null;
  /** Calls in a row that failed. */
  readonly failures: number;
  readonly retryAt: Date | null;
};

const CLOSED: BreakerView = { state: "closed", reason: null, failures: 0, retryAt: null };

/** The chat model's breaker, or the embedding model's when only that one has tripped. */
export async function getBreaker(): Promise<BreakerView> {
  if (configuredCompiler() !== "model") return CLOSED;
  const [breaker] = await db().$queryRaw<BreakerView[]>`
    SELECT CASE WHEN "retryAt" IS NULL THEN 'closed' WHEN "retryAt" > now() THEN 'open' ELSE 'probing' END AS state,
      reason, failures, "retryAt"
    FROM "Breaker" ORDER BY "retryAt" IS NULL, id LIMIT 1`;
  return breaker ?? CLOSED;
}
