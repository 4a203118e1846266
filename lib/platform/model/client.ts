import OpenAI, { APIConnectionTimeoutError } from "openai";
import { Agent, fetch } from "undici";
import { AppError, isAppError } from "@/lib/base/errors";
import { admitCall, type Call, type Circuit, dropCall, recordAnswer, recordFailure } from "../breaker";
import { throughOutage } from "../db-outage";
import { log } from "../log";
import { configuredCompiler, settings } from "../settings";
import { cancellation } from "../work/cancellation";
import { isLastAttempt } from "../work/job";
import { explainFailure, type Trouble } from "./explain-failure";
import { Outage } from "./outage";

// Node's own fetch gives up after 300 s, and a local model may need longer.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** Runs requests for one model behind the breaker and under one timeout. Retrying is the ledger's business. */
export async function withClient<T>(
  circuit: Circuit,
  model: string,
  use: (client: OpenAI, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { OPENAI_API_KEY, OPENAI_BASE_URL, IBID_MODEL_TIMEOUT_SECONDS } = settings();
  if (configuredCompiler() !== "model") {
    const advice = "Set OPENAI_API_KEY or OPENAI_BASE_URL again to finish it.";
    throw new AppError("model_unavailable", `This was started with a model, and none is configured now. ${advice}`);
  }
  const call = await admitCall(circuit);
  if ("refusal" in call) throw new Outage(call.refusal, { seconds: 0, cause: "waiting" });
  const timeout = IBID_MODEL_TIMEOUT_SECONDS * 1000;
  const client = new OpenAI({
    ...{ apiKey: OPENAI_API_KEY ?? "none", baseURL: OPENAI_BASE_URL, maxRetries: 0, timeout },
    fetch: fetch as unknown as typeof globalThis.fetch,
    fetchOptions: { dispatcher } as object,
  });
  // The SDK's own timeout ends when the headers arrive; this one also covers the body.
  const late = AbortSignal.timeout(timeout);
  const cancelled = cancellation.getStore();
  let answer: T;
  try {
    answer = await use(client, cancelled ? AbortSignal.any([late, cancelled]) : late);
  } catch (err) {
    if (cancelled?.aborted) await dropCall(call);
    cancelled?.throwIfAborted();
    log().info({ err, model }, "a model call failed");
    const failure: Trouble | AppError =
      late.aborted || err instanceof APIConnectionTimeoutError
        ? { reason: `The model did not answer within ${IBID_MODEL_TIMEOUT_SECONDS} s.`, isRequests: "likely" }
        : explainFailure(err, `The model server at ${new URL(client.baseURL).host}`, model);
    if (!isAppError(failure)) throw await toError(call, failure);
    await recordAnswer(call);
    throw failure;
  }
  await throughOutage(() => recordAnswer(call));
  return answer;
}

async function toError(call: Call, { reason, isRequests, retryAfterSeconds }: Trouble): Promise<AppError> {
  const { failures, secondsLeft } = await recordFailure(call, reason, retryAfterSeconds ?? null);
  if (retryAfterSeconds) return new Outage(reason, { seconds: 0, cause: "waiting" });
  // Other work gets the first chance at the next probe, in case this request is what fails.
  if (secondsLeft !== null) return new Outage(reason, { seconds: secondsLeft + 2, cause: "server" });
  // A first failure in a row means that the server answered the call before it.
  const isToBlame = isRequests === "likely" || (isRequests === "perhaps" && failures === 1);
  // No longer an outage, so a caller that can do without this answer goes on.
  if (isToBlame && isLastAttempt()) return new AppError("model_reply_invalid", reason);
  return new Outage(reason, { seconds: 2 ** (failures - 1), cause: isToBlame ? "request" : "server" });
}
