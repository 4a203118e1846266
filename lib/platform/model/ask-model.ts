import { z } from "zod";
import { AppError, isAppError } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { OverBudget } from "../budget/within-budget";
import { db } from "../db";
import { throughOutage } from "../db-outage";
import { payOnce } from "../work/job";
import { type Dialect, dialectOf, rememberDialect } from "./dialect";
import { isTooLarge, Refusal, Unanswered } from "./failures";
import { findReply, toStorable } from "./parse-reply";
import { modelOf, type Tier } from "./prices";
import { noteSetback } from "./setbacks";

/** A prompt beside the shape of its reply. `instructions` never holds users' text. */
export type Prompt<Reply> = {
  readonly name: string;
  readonly instructions: string;
  readonly reply: z.ZodType<Reply>;
  readonly tier?: Tier;
  /** Shown beside the input, as a `data:` address. */
  readonly picture?: string;
};
export type Asker = {
  readonly spaceId: string;
  readonly sourceId?: string;
  /** The caller remembers the answer in its own table, so the reply is not cached. */
  readonly isStoredElsewhere?: boolean;
  /** Called when a stage does without an answer that it may get another time. */
  readonly onSetback?: (lacksBudget: boolean) => Promise<void>;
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
  const key = hashId(model, prompt.instructions, schema, input, ...(prompt.picture ? [prompt.picture] : []));
  const cached = await db().modelReply.findUnique({ where: { spaceId_key: { spaceId, key } } });
  if (cached) return prompt.reply.parse(cached.reply);

  // Loaded on first use, so that the extractive compiler never carries the SDK.
  const { complete } = await import("./complete");
  const { name, instructions, picture, tier = "main" } = prompt;
  const question = { spaceId, sourceId, key, tier, model, name, instructions, schema, input, picture };
  const ask = async (dialect: Dialect): Promise<Reply> => {
    const { content, sent } = await complete({ ...question, dialect });
    const reply = findReply(prompt.reply, content);
    // A server that ignores the schema has not shown it to the model either.
    if (reply === undefined && !sent.dialect.spelt) return ask({ ...sent.dialect, spelt: true });
    if (reply === undefined) throw toInvalidReply(content);
    rememberDialect(model, sent.dialect);
    return reply;
  };
  return payOnce(async () => {
    const askedAt = new Date();
    const reply = await ask(dialectOf(model)).catch(async (error: unknown) => {
      if (sourceId && error instanceof Unanswered)
        await noteSetback(spaceId, key, { kind: "source", targetId: sourceId });
      throw error;
    });
    if (accepts && !accepts(reply)) throw new AppError("model_reply_invalid", "The model's reply cannot be right.");
    if (!asker.isStoredElsewhere) await throughOutage(() => keepReply(asker, key, reply, askedAt));
    return reply;
  });
}

/** A model that is told the shape and answers with no JSON at all is declining, and further attempts would be wasted. */
function toInvalidReply(content: string): AppError {
  const problem = "The model's reply was not the JSON that Ibid asked for.";
  return content.includes("{")
    ? new AppError("model_reply_invalid", problem)
    : new AppError("model_refused", `${problem} It said: ${abridge(toStorable(content), 300)}`);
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
export async function doWithout(asker: Asker, error: unknown): Promise<null> {
  if (!isAppError(error) || error.work === "pause") throw error;
  if (!(error instanceof Refusal)) await asker.onSetback?.(error instanceof OverBudget);
  return null;
}

/** For a question that names alone can answer: if the words quoted with them are refused or too many, it leaves those out. */
export function askSparingly<Reply>(
  asker: Asker,
  prompt: Prompt<Reply>,
  inputOf: (withQuotes: boolean) => object,
): Promise<Reply | null> {
  return askModel(asker, prompt, inputOf(true))
    .catch((error: unknown) => {
      if (error instanceof Refusal || isTooLarge(error)) return askModel(asker, prompt, inputOf(false));
      throw error;
    })
    .catch((error: unknown) => doWithout(asker, error));
}
