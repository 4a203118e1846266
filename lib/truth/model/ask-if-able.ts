import { isAppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { askModel, type Prompt } from "@/lib/platform/model/ask-model";
import { listBudgets } from "@/lib/sources/budget/list-budgets";

/** For questions that have an answer without the model: null when it fails or a budget is spent. */
export async function askIfAble<Reply>(spaceId: string, prompt: Prompt<Reply>, input: object): Promise<Reply | null> {
  if ((await listBudgets(db(), spaceId)).some(({ taken, limit }) => taken >= limit)) return null;
  try {
    return await askModel({ spaceId, isStoredElsewhere: true }, prompt, input);
  } catch (err) {
    if (!isAppError(err)) throw err;
    log().warn({ err, spaceId, prompt: prompt.name }, "went on without the model");
    return null;
  }
}
