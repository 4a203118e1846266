import OpenAI, { APIConnectionTimeoutError, APIError, APIUserAbortError } from "openai";
import { Agent, fetch } from "undici";
import { AppError, messageOf } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { configuredCompiler, settings } from "../settings";
import { cancellation } from "../work/cancellation";

// Node's own fetch gives up after 300 s, and a local model may need longer.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** Runs requests for one model under one timeout, and explains their failure. Retrying is the ledger's business. */
export async function withClient<T>(
  model: string,
  use: (client: OpenAI, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { OPENAI_API_KEY, OPENAI_BASE_URL, IBID_MODEL_TIMEOUT_SECONDS } = settings();
  if (configuredCompiler() !== "model") {
    const advice = "Set OPENAI_API_KEY or OPENAI_BASE_URL again to finish it.";
    throw new AppError("model_unavailable", `This was started with a model, and none is configured now. ${advice}`);
  }
  const timeout = IBID_MODEL_TIMEOUT_SECONDS * 1000;
  const client = new OpenAI({
    ...{ apiKey: OPENAI_API_KEY ?? "none", baseURL: OPENAI_BASE_URL, maxRetries: 0, timeout },
    fetch: fetch as unknown as typeof globalThis.fetch,
    fetchOptions: { dispatcher } as object,
  });
  // The SDK's own timeout ends when the headers arrive; this one also covers the body.
  const late = AbortSignal.timeout(timeout);
  const cancelled = cancellation.getStore();
  try {
    return await use(client, cancelled ? AbortSignal.any([late, cancelled]) : late);
  } catch (cause) {
    cancelled?.throwIfAborted();
    if (late.aborted || cause instanceof APIConnectionTimeoutError || cause instanceof APIUserAbortError) {
      throw new AppError("model_reply_invalid", `The model did not answer within ${IBID_MODEL_TIMEOUT_SECONDS} s.`);
    }
    throw explain(cause, `The model server at ${new URL(client.baseURL).host}`, model);
  }
}

/** What the operator can put right pauses the work; what is wrong with this one request fails it. */
function explain(error: unknown, server: string, model: string): AppError {
  const paused = (why: string): AppError => new AppError("model_unavailable", `${server} ${why}`);
  if (!(error instanceof APIError) || error.status === undefined) {
    let root = error;
    while (root instanceof Error && root.cause) root = root.cause;
    return paused(`cannot be reached (${messageOf(root)}).`);
  }
  // A 401's own message may quote part of the key.
  if (error.status === 401 || error.status === 403) return paused("did not accept the key. Check OPENAI_API_KEY.");
  if (error.status === 404) {
    const { IBID_MODEL, IBID_SUMMARY_MODEL } = settings();
    const setting =
      model === IBID_MODEL
        ? "IBID_MODEL"
        : model === IBID_SUMMARY_MODEL
          ? "IBID_SUMMARY_MODEL"
          : "IBID_EMBEDDING_MODEL";
    return paused(`has no model "${model}". Check ${setting} and OPENAI_BASE_URL.`);
  }
  const answer = abridge(error.message, 300);
  if ([402, 408, 429].includes(error.status) || error.status >= 500) return paused(`cannot take work now: ${answer}`);
  if (/context.(?:length|size|window)|too long/i.test(answer))
    return new AppError("model_overflow", `The model's context is too small: ${answer}`);
  return new AppError("model_refused", `${server} refused the request: ${answer}`);
}
