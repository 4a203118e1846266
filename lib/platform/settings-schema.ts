import { z } from "zod";

const whole = (min: number, max: number): z.ZodCoercedNumber =>
  z.coerce
    .number(`must be a whole number from ${min} to ${max}`)
    .int(`must be a whole number from ${min} to ${max}`)
    .min(min, `must be at least ${min}`)
    .max(max, `must be at most ${max}`);
const oneOf = <const T extends string>(...values: [T, ...T[]]): z.ZodEnum<{ [K in T]: K }> =>
  z.enum(values, `must be one of: ${values.join(", ")}`);
const amount = z.coerce.number("must be a number").min(0, "must not be negative");
const webAddress = z.url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://" });

const Range = z.union([z.literal("all"), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);
export const MAX_TOKENS = 2_000_000_000;

/** Every setting. docs/settings.md is generated from this, and no other module reads the environment's. */
export const Settings = z
  .object({
    PORT: whole(1, 65535).default(3000).describe("The port that Ibid listens on."),
    HOST: z.string().default("127.0.0.1").describe("The address that Ibid listens on."),
    IBID_URL: webAddress
      .optional()
      .describe("The address that people use, when a proxy stands in front. Share links start with it."),
    IBID_TRUST_PROXY: oneOf("true", "false")
      .default("false")
      .describe("Take a visitor's address, for rate limits, from the last entry of `X-Forwarded-For`."),
    IBID_DATA_DIR: z
      .string()
      .optional()
      .describe(
        "Holds the private database and generated secrets. By default `~/.local/share/ibid` on Linux (or under `XDG_DATA_HOME`) and `~/Library/Application Support/ibid` on macOS.",
      ),
    DATABASE_URL: z
      .url({ protocol: /^postgres(ql)?$/, error: "must look like postgresql://user:password@host:5432/database" })
      .optional()
      .describe(
        "Use this Postgres (15 or later) instead of the private one. `?schema=` picks a schema. Connect directly or through a session-mode pooler: Ibid uses `LISTEN`.",
      ),
    AUTH_SECRET: z
      .string()
      .min(32, "must be at least 32 characters")
      .optional()
      .describe("Encrypts session cookies. Generated into the data folder when unset."),
    IBID_SIGNUP: oneOf("open", "invite")
      .default("open")
      .describe("With `invite`, only the first account can sign up. The first account is the administrator."),
    IBID_MAX_FILE_MB: whole(1, 100).default(50).describe("The largest source that is read, in megabytes."),
    IBID_TRIAGE: z
      .string()
      .optional()
      .describe("The path of a JavaScript module whose default export [decides each file's mode](sources.md#triage)."),
    IBID_ALLOW_ADDRESSES: z
      .string()
      .optional()
      .transform((list) => list?.split(/[\s,]+/).filter(Boolean))
      .refine(
        (list = []) => list.every((entry) => Range.safeParse(entry).success),
        "must list IP addresses or ranges such as 10.0.0.0/8, or the word all",
      )
      .describe(
        "Private addresses that URL sources may be fetched from: addresses and ranges such as `10.2.0.0/16`, with commas between, or `all`.",
      ),
    IBID_REFRESH_HOURS: amount
      .default(24)
      .describe("How often URL sources are checked for changes. `0` turns that off."),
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
    IBID_TRUTH: oneOf("on", "off")
      .default("on")
      .describe(
        "With `off`, new claims all stand and none is ruled on. Pages are still kept up to date, and `on` catches up.",
      ),
    IBID_ENGINE: oneOf("inngest", "embedded")
      .optional()
      .describe(
        "`inngest` or `embedded`. By default `inngest` when `INNGEST_EVENT_KEY` or `INNGEST_DEV` is set. `inngest` with neither starts the `inngest` program on the `PATH`.",
      ),
    INNGEST_EVENT_KEY: z
      .string()
      .optional()
      .describe("Inngest's event key. Its other `INNGEST_*` variables apply too."),
    INNGEST_SIGNING_KEY: z.string().optional().describe("Inngest's signing key; needed with `INNGEST_EVENT_KEY`."),
    INNGEST_SERVE_ORIGIN: webAddress
      .optional()
      .describe("Where Inngest reaches `/api/inngest`. By default `IBID_URL`, or else `HOST` and `PORT`."),
    INNGEST_DEV: z.string().optional().describe("`1` or an address, to use an `inngest dev` server."),
    IBID_LEASE_SECONDS: whole(1, 86400)
      .default(300)
      .describe("How long a silent worker keeps its work before another takes it."),
    IBID_EXTRACT_WORKERS: whole(1, 256).default(4).describe("Extractions at once for one user."),
    IBID_MAX_WORK_ITEMS: whole(1, 1024).default(8).describe("Extractions at once for all users."),
    IBID_COMPILE_BATCHES: whole(1, 64).default(2).describe("Compile batches at once, one for each user at most."),
    IBID_LOG_LEVEL: oneOf("debug", "info", "warn", "error", "silent")
      .default("warn")
      .describe("The least important JSON log line that goes to standard error."),
  })
  .superRefine((values, context) => {
    if (values.IBID_EMBEDDINGS === "openai" && !values.OPENAI_API_KEY && !values.OPENAI_BASE_URL)
      context.addIssue({
        code: "custom",
        path: ["IBID_EMBEDDINGS"],
        message: "needs OPENAI_API_KEY or OPENAI_BASE_URL",
      });
    for (const name of ["IBID_SPACE_DAILY_COST", "IBID_USER_DAILY_COST"] as const) {
      if (values[name] === undefined || (values.IBID_INPUT_PRICE ?? values.IBID_OUTPUT_PRICE) !== undefined) continue;
      context.addIssue({ code: "custom", path: [name], message: "needs IBID_INPUT_PRICE and IBID_OUTPUT_PRICE" });
    }
  });
export type Settings = z.infer<typeof Settings>;
