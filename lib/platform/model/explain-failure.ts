import { APIError } from "openai";
import { AppError, messageOf } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { settings } from "../settings";

const MAX_RETRY_AFTER_SECONDS = 3600;

/** A call that got no answer. */
export type Trouble = {
  readonly reason: string;
  /** Whether one request can cause this on a server that is well. */
  readonly isRequests: "never" | "perhaps" | "likely";
  readonly retryAfterSeconds?: number;
};

/** What the operator can put right, or time may, is trouble. What is wrong with this one request is an error. */
export function explainFailure(error: unknown, server: string, model: string): Trouble | AppError {
  const trouble = (why: string, isRequests: Trouble["isRequests"] = "never"): Trouble => ({
    reason: `${server} ${why}`,
    isRequests,
  });
  if (!(error instanceof APIError) || error.status === undefined) {
    let root = error;
    while (root instanceof Error && root.cause) root = root.cause;
    return trouble(`cannot be reached (${messageOf(root)}).`);
  }
  // A 401's own message may quote part of the key.
  if (error.status === 401 || error.status === 403) return trouble("did not accept the key. Check OPENAI_API_KEY.");
  if (error.status === 404) return trouble(`has no model "${model}". Check ${settingOf(model)} and OPENAI_BASE_URL.`);
  const answer = abridge(error.message, 300);
  if ([402, 408, 429].includes(error.status) || error.status >= 500) {
    // Every space is shown the reason, and a server's own words may quote one space's prompt.
    const retryAfterSeconds = readRetryAfter(error.headers?.get("retry-after"));
    if (error.status === 402 || (error.status === 429 && /quota|billing|credit/i.test(`${error.code} ${answer}`)))
      return { ...trouble("says that the quota has run out."), retryAfterSeconds };
    if (error.status === 429)
      return { ...trouble("cannot take work now: its rate limit was reached (429)."), retryAfterSeconds };
    return { ...trouble(`cannot take work now: it answered ${error.status}.`, "perhaps"), retryAfterSeconds };
  }
  if (/context.(?:length|size|window)|too long/i.test(answer))
    return new AppError("model_overflow", `The model's context is too small: ${answer}`);
  return new AppError("model_refused", `${server} refused the request: ${answer}`);
}

function settingOf(model: string): string {
  const { IBID_MODEL, IBID_SUMMARY_MODEL } = settings();
  if (model === IBID_MODEL) return "IBID_MODEL";
  return model === IBID_SUMMARY_MODEL ? "IBID_SUMMARY_MODEL" : "IBID_EMBEDDING_MODEL";
}

/** The header gives seconds or a date. */
function readRetryAfter(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? Math.min(seconds, MAX_RETRY_AFTER_SECONDS) : undefined;
}
