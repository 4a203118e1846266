import { z } from "zod";
import { oneOf, webAddress, whole } from "./kinds";

export const SERVER = {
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
  INNGEST_BASE_URL: webAddress.optional().describe("A self-hosted Inngest server. Without it, Inngest's cloud."),
  IBID_LOG_LEVEL: oneOf("debug", "info", "warn", "error", "silent")
    .default("warn")
    .describe("The least important JSON log line that goes to standard error."),
  IBID_METRICS_TOKEN: z
    .string()
    .min(16, "must be at least 16 characters")
    .optional()
    .describe("Turns on [`/api/metrics`](deployment.md#metrics), for callers that send it as a bearer token."),
};
