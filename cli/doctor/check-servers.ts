import which from "which";
import { messageOf } from "@/lib/base/errors";
import { configuredCompiler, configuredEngine, hasInngestServer, settings } from "@/lib/platform/settings";
import { findEmbedder, requireTransformers } from "@/lib/search/vectors/embed";
import { describeCompiler } from "../describe-setup";
import type { Finding } from "./finding";

const PATIENCE_MS = 10_000;

function get(base: string, route: string, headers: Record<string, string> = {}): Promise<Response> {
  const url = `${base.replace(/\/$/, "")}/${route}`;
  return fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS) }).catch((error: Error) => {
    throw new Error(`${new URL(base).host} cannot be reached (${messageOf(error.cause ?? error)}).`);
  });
}

export async function* checkEngine(): AsyncIterable<Finding> {
  const { INNGEST_BASE_URL, INNGEST_DEV, INNGEST_EVENT_KEY, INNGEST_SIGNING_KEY } = settings();
  if (configuredEngine() === "embedded") return yield ["ok", "Engine", "embedded"];
  if (!hasInngestServer()) {
    if (await which("inngest", { nothrow: true })) return yield ["ok", "Engine", "the inngest program on the PATH"];
    throw new Error("IBID_ENGINE is inngest, but there is no INNGEST_EVENT_KEY and no inngest program on the PATH.");
  }
  if (!/^(0|false|)$/.test(INNGEST_DEV ?? "")) yield ["warn", "Engine", "With INNGEST_DEV, unsigned calls run jobs."];
  else if (INNGEST_EVENT_KEY && !INNGEST_SIGNING_KEY) throw new Error("INNGEST_EVENT_KEY needs INNGEST_SIGNING_KEY.");
  if (!INNGEST_BASE_URL) return yield ["ok", "Engine", "Inngest at its default address, which was not called"];
  const { ok, status } = await get(INNGEST_BASE_URL, "health");
  yield [ok ? "ok" : "fail", "Engine", `Inngest at ${new URL(INNGEST_BASE_URL).host} answers ${status}`];
}

/** Lists the server's models, which costs nothing. */
export async function* checkModel(): AsyncIterable<Finding> {
  if (configuredCompiler() !== "model") return yield ["ok", "Compiler", describeCompiler()];
  const { OPENAI_BASE_URL = "https://api.openai.com/v1", OPENAI_API_KEY, IBID_MODEL, IBID_SUMMARY_MODEL } = settings();
  const response = await get(OPENAI_BASE_URL, "models", { authorization: `Bearer ${OPENAI_API_KEY ?? "none"}` });
  const { host } = new URL(OPENAI_BASE_URL);
  if (response.status === 401) throw new Error(`${host} did not accept the key. Check OPENAI_API_KEY.`);
  const listed: unknown = (await response.json().catch(() => null))?.data;
  if (!Array.isArray(listed))
    return yield ["warn", "Model", `${host} answers ${response.status}, and lists no models.`];
  for (const model of IBID_SUMMARY_MODEL ? [IBID_MODEL, IBID_SUMMARY_MODEL] : [IBID_MODEL]) {
    // Only a warning: some servers answer to any name.
    yield listed.some((entry) => entry?.id === model || entry?.id === `${model}:latest`)
      ? ["ok", "Model", `${model} at ${host}`]
      : ["warn", "Model", `${host} does not list ${model}.`];
  }
}

export async function* checkEmbeddings(): AsyncIterable<Finding> {
  if (settings().IBID_EMBEDDINGS === "local") requireTransformers();
  yield ["ok", "Embeddings", findEmbedder() ?? "off"];
}
