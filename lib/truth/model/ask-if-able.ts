import { isAppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { askModel, type Prompt } from "@/lib/platform/model/ask-model";
import { Outage } from "@/lib/platform/model/outage";
import { isLastAttempt } from "@/lib/platform/work/job";
import { listBudgets } from "@/lib/sources/budget/list-budgets";

/** For questions that have an answer without the model: null when it keeps failing or a budget is spent. */
export async function askIfAble<Reply>(spaceId: string, prompt: Prompt<Reply>, input: object): Promise<Reply | null> {
  if ((await listBudgets(db(), spaceId)).some(({ taken, limit }) => taken >= limit)) return null;
  try {
    return await askModel({ spaceId, isStoredElsewhere: true }, prompt, input);
  } catch (err) {
    if (!isAppError(err)) throw err;
    if (err instanceof Outage && err.wait.cause === "waiting") throw err;
    if (err instanceof Outage && !isLastAttempt()) throw new Outage(err.message, { ...err.wait, cause: "request" });
    log().warn({ err, spaceId, prompt: prompt.name }, "went on without the model");
    return null;
  }
}
