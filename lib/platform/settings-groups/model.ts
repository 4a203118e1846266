import { z } from "zod";
import { amount, oneOf, webAddress, whole } from "./kinds";

export const MAX_TOKENS = 2_000_000_000;

export const MODEL = {
  OPENAI_API_KEY: z.string().optional().describe("Selects the model compiler."),
  OPENAI_BASE_URL: webAddress
    .optional()
    .describe("An OpenAI-compatible server, such as `http://127.0.0.1:11434/v1`. Selects the model compiler."),
  IBID_MODEL: z.string().default("gpt-5.4-mini").describe("The model that extracts, classifies and writes."),
  IBID_SUMMARY_MODEL: z
    .string()
    .optional()
    .describe("A cheaper model that condenses long sources before `IBID_MODEL` reads them."),
  IBID_STRATEGY: oneOf("auto", "chunked", "summarize")
    .default("auto")
    .describe("How a model reads sources that name no [strategy](sources.md#strategies)."),
  IBID_INPUT_PRICE: amount.optional().describe("What a million input tokens of `IBID_MODEL` cost."),
  IBID_OUTPUT_PRICE: amount.optional().describe("What a million of its output tokens cost."),
  IBID_SUMMARY_INPUT_PRICE: amount
    .optional()
    .describe("The same for `IBID_SUMMARY_MODEL`. By default `IBID_INPUT_PRICE`."),
  IBID_SUMMARY_OUTPUT_PRICE: amount.optional().describe("By default `IBID_OUTPUT_PRICE`."),
  IBID_CURRENCY: z
    .string()
    .regex(/^[A-Za-z]{3}$/, "must be a code such as USD or EUR")
    .default("USD")
    .describe("The currency of prices and budgets."),
  IBID_SPACE_DAILY_TOKENS: whole(0, MAX_TOKENS)
    .optional()
    .describe("The most tokens that one space may use in a day (UTC). Its owner can set less."),
  IBID_SPACE_DAILY_COST: amount.optional().describe("The same in money. Needs a price."),
  IBID_USER_DAILY_TOKENS: whole(0, MAX_TOKENS)
    .optional()
    .describe("The most tokens that all the spaces of one owner may use in a day."),
  IBID_USER_DAILY_COST: amount.optional().describe("The same in money. Needs a price."),
  IBID_MODEL_TIMEOUT_SECONDS: whole(1, 3600).default(180).describe("How long one model call may take."),
  IBID_BREAKER_SECONDS: whole(1, 3600)
    .default(30)
    .describe("How long model work [pauses](failures.md#the-breaker) after five calls in a row have failed."),
  IBID_MAX_OUTPUT_TOKENS: whole(256, 1_000_000)
    .default(16_000)
    .describe("The longest reply that a model may write, its reasoning included."),
  IBID_EMBEDDINGS: oneOf("off", "openai", "local")
    .default("off")
    .describe("Where [vectors for search](search.md#embeddings) come from: `off`, `openai` or `local`."),
  IBID_EMBEDDING_MODEL: z
    .string()
    .optional()
    .describe(
      "By default `text-embedding-3-small` for `openai` and `Xenova/all-MiniLM-L6-v2` for `local`, which also takes the absolute path of a folder.",
    ),
};
