import { z } from "zod";
import { AppError, isAppError } from "@/lib/base/errors";
import { hashId } from "@/lib/base/ids";
import { db } from "../db";
import { throughOutage } from "../db-outage";
import { payOnce } from "../work/job";
import { type Dialect, dialectOf, rememberDialect } from "./dialect";
import { findReply } from "./parse-reply";
import { costOf, modelOf, type Tier } from "./prices";

/** A prompt beside the shape of its reply. `instructions` never holds users' text. */
export type Prompt<Reply> = {
  readonly name: string;
  readonly instructions: string;
  readonly reply: z.ZodType<Reply>;
  readonly tier?: Tier;
};
export type Asker = {
  readonly spaceId: string;
  readonly sourceId?: string;
  /** The caller remembers the answer in its own table, so the reply is not cached. */
  readonly isStoredElsewhere?: boolean;
};

/**
 * Asks the model and returns its validated reply. Users' text goes in `input`, as JSON, where it cannot
 * pass for instructions. Valid replies are kept for the space, so no question is paid for twice. One that
 * `accepts` turns down is invalid, however well formed.
 */
export async function askModel<Reply>(
  asker: Asker,
  prompt: Prompt<Reply>,
  input: object,
  accepts?: (reply: Reply) => boolean,
): Promise<Reply> {
  const { spaceId, sourceId } = asker;
  const model = modelOf(prompt.tier);
  const { $schema: _dialect, ...schema } = z.toJSONSchema(prompt.reply);
  const key = hashId(model, prompt.instructions, schema, input);
  const cached = await db().modelReply.findUnique({ where: { spaceId_key: { spaceId, key } } });
  if (cached) return prompt.reply.parse(cached.reply);

  // Loaded on first use, so that the extractive compiler never carries the SDK.
  const { complete } = await import("./complete");
  const { name, instructions } = prompt;
  const ask = async (first: Dialect): Promise<Reply> => {
    const { content, overflow, usage, dialect } = await complete({ model, name, instructions, schema, input }, first);
    const data = { spaceId, sourceId, purpose: name, model, ...usage, cost: costOf(usage, prompt.tier) };
    await throughOutage(() => db().modelCall.create({ data }));
    if (overflow) throw new AppError("model_overflow", overflow);
    const reply = findReply(prompt.reply, content);
    // A server that ignores the schema has not shown it to the model either.
    if (reply === undefined && !dialect.spelt) return ask({ ...dialect, spelt: true });
    if (reply === undefined)
      throw new AppError("model_reply_invalid", "The model's reply was not the JSON that Ibid asked for.");
    rememberDialect(model, dialect);
    return reply;
  };
  return payOnce(async () => {
    const askedAt = new Date();
    const reply = await ask(dialectOf(model));
    if (accepts && !accepts(reply)) throw new AppError("model_reply_invalid", "The model's reply cannot be right.");
    if (!asker.isStoredElsewhere) await throughOutage(() => keepReply(asker, key, reply, askedAt));
    return reply;
  });
}

/** A reply that arrives after an erasure must not bring the words back. One about several sources may hold any. */
async function keepReply({ spaceId, sourceId }: Asker, key: string, reply: unknown, askedAt: Date): Promise<void> {
  await db().$executeRaw`
    INSERT INTO "ModelReply" ("spaceId", key, "sourceId", reply)
    SELECT ${spaceId}, ${key}, ${sourceId ?? null}, ${JSON.stringify(reply)}::jsonb WHERE NOT EXISTS (
      SELECT 1 FROM "Source" WHERE "spaceId" = ${spaceId} AND "erasedAt" IS NOT NULL
        AND coalesce(id = ${sourceId ?? null}, "erasedAt" >= ${askedAt}))
    ON CONFLICT DO NOTHING`;
}

/** Changes whenever the prompt or its model does. */
export function versionOf(prompt: Prompt<unknown>): string {
  return hashId(modelOf(prompt.tier), prompt.instructions, z.toJSONSchema(prompt.reply));
}

/** For a stage that has something safe to do without an answer. An outage is not caught: it pauses the work. */
export function orNull(error: unknown): null {
  if (isAppError(error) && error.work !== "pause") return null;
  throw error;
}
