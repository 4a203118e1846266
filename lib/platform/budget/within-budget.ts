import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { db, type Tx } from "../db";
import { throughOutage } from "../db-outage";
import { PICTURE_TOKENS } from "../model/count-tokens";
import { costOf, type Tier } from "../model/prices";
import { settings } from "../settings";
import { cancellation } from "../work/cancellation";
import { currentJob } from "../work/job";
import { type Budget, describeBudget, findExceeded, IS_TODAY, listBudgets, type Spend } from "./list-budgets";

/** A little under the usual four, so that a call is more often overestimated than not. */
const BYTES_PER_TOKEN = 3.5;
const WAIT_MS = 250;

export type PlannedCall = {
  readonly spaceId: string;
  readonly purpose: string;
  readonly tier?: Tier;
  readonly instructions?: string;
  readonly input: object;
  readonly picture?: string;
};

/** A budget has no room for a call. It is no outage: the caller goes on without the model, or holds its source. */
export class OverBudget extends AppError {
  constructor(
    readonly budget: Budget,
    readonly need: Spend,
  ) {
    super("rate_limited", `Today's budget for the model is used up: ${describeBudget(budget)} has no room.`);
  }
}

/**
 * Every paid call goes through here. Runs `pay`, which must record its usage, if the call fits what is left of every
 * budget today, and otherwise throws `OverBudget`. A call that would fit but for those in flight waits for them.
 */
export async function withinBudget<T>(call: PlannedCall, pay: () => Promise<T>): Promise<T> {
  const id = newId();
  for (;;) {
    const outcome = await db().$transaction((tx) => admit(tx, id, call));
    if (outcome === "admitted") break;
    if (outcome !== "wait") throw outcome;
    await sleep(WAIT_MS);
    cancellation.getStore()?.throwIfAborted();
  }
  return pay().finally(() =>
    throughOutage(() => db().$executeRaw`DELETE FROM "OpenCall" WHERE id = ${id} OR "expiresAt" < now()`),
  );
}

async function admit(tx: Tx, id: string, call: PlannedCall): Promise<"admitted" | "wait" | OverBudget> {
  const { spaceId } = call;
  const budgets = await listBudgets(tx, spaceId);
  const need = estimateCall(call, budgets.length > 0 ? await findLongestReply(tx, call) : null);
  const exceeded = findExceeded(budgets, need, ({ spent }) => spent);
  if (exceeded) {
    await noteShortfall(tx, spaceId, need);
    return new OverBudget(exceeded, need);
  }
  if (findExceeded(budgets, need, ({ spent, inFlight }) => spent + inFlight)) return "wait";
  // Also where there is no budget, since one may be set while the call is in flight.
  await tx.$executeRaw`
    INSERT INTO "OpenCall" (id, "spaceId", tokens, cost, "expiresAt") VALUES (${id}, ${spaceId}, ${need.tokens}, ${need.cost},
      now() + make_interval(secs => ${settings().IBID_MODEL_TIMEOUT_SECONDS}))`;
  return "admitted";
}

/** A reply is expected to be as long as the longest of its kind today, and until there is one, as long as the input. */
function estimateCall(call: PlannedCall, longestReply: number | null): Spend {
  const { purpose, tier, instructions = "", input, picture } = call;
  const tokensOf = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
  const given = tokensOf(JSON.stringify(input)) + (picture ? PICTURE_TOKENS : 0);
  const inputTokens = tokensOf(instructions) + given;
  // Embeddings have no reply to pay for, and no price.
  if (purpose === "embed") return { tokens: inputTokens, cost: 0 };
  const outputTokens = longestReply ?? Math.min(given, settings().IBID_MAX_OUTPUT_TOKENS);
  return { tokens: inputTokens + outputTokens, cost: costOf({ inputTokens, outputTokens }, tier) };
}

async function findLongestReply(tx: Tx, { spaceId, purpose }: PlannedCall): Promise<number | null> {
  const [{ longest }] = await tx.$queryRaw<[{ longest: number | null }]>`
    SELECT max("outputTokens") AS longest FROM "ModelCall" c WHERE "spaceId" = ${spaceId} AND purpose = ${purpose} AND ${IS_TODAY}`;
  return longest;
}

/** Remembers what is to be made up for when there is room. A source holds itself, and a question is asked again. */
async function noteShortfall(tx: Tx, spaceId: string, { tokens, cost }: Spend): Promise<void> {
  const kind = currentJob.getStore()?.lease.kind;
  if (!kind || kind === "read" || kind === "extract") return;
  await tx.$executeRaw`
    INSERT INTO "Shortfall" AS f ("spaceId", tokens, cost, "sourceIds") VALUES (${spaceId}, ${tokens}, ${cost}, ARRAY(
      SELECT id FROM "Source" WHERE "spaceId" = ${spaceId} AND stage <> 'done' AND "planId" IS NOT NULL AND hold IS NULL
        AND ${kind === "compile" || kind === "resolve"}))
    ON CONFLICT ("spaceId") DO UPDATE SET tokens = least(f.tokens, excluded.tokens), cost = least(f.cost, excluded.cost),
      "sourceIds" = ARRAY(SELECT DISTINCT unnest(f."sourceIds" || excluded."sourceIds"))`;
}
