import { AppError } from "@/lib/base/errors";
import { withinBudget } from "../budget/within-budget";
import { settings } from "../settings";
import { callServer } from "./call-server";
import { isPromptCut } from "./is-prompt-cut";
import { chooseLimit, noteReplyLength } from "./output-limit";
import type { Tier } from "./prices";
import { type Payer, usageRecorder } from "./record-usage";
import { type ChatRequest, type Completion, promptOf, sendChat, toProbe } from "./send-chat";

type Question = Omit<ChatRequest, "limit"> & Pick<Payer, "spaceId" | "sourceId"> & { key: string; tier: Tier };

/** A whole reply to the whole prompt. Throws `model_overflow` where the model has no room for one of them. */
export async function complete({ spaceId, sourceId, key, tier, ...question }: Question): Promise<Completion> {
  const { model } = question;
  const purposeOf = ({ isProbe, name }: ChatRequest): string => (isProbe ? "probe" : name);
  const send = (request: ChatRequest): Promise<Completion> =>
    sendChat(request, usageRecorder({ spaceId, sourceId, purpose: purposeOf(request), model, tier }));
  const inBudget = (request: ChatRequest, pay: () => Promise<Completion>): Promise<Completion> => {
    const instructions = request.instructions + JSON.stringify(request.schema);
    const { input, picture } = request;
    return withinBudget({ spaceId, purpose: purposeOf(request), tier, instructions, input, picture }, pay);
  };
  const ask = async (request: ChatRequest): Promise<Completion> => {
    // The probe after a failure takes the room in the budget that the failed call did not use.
    const answer = await inBudget(request, () =>
      callServer({ circuit: "chat", model, key, send: () => send(request), probe: () => send(toProbe(request)) }),
    );
    if (await isPromptCut(answer, (probe) => inBudget(probe, () => send(probe)))) {
      const kept = answer.counted.inputTokens.toLocaleString("en");
      throw new AppError(
        "model_overflow",
        `The model's context is too small: it kept only ${kept} tokens of the prompt.`,
      );
    }
    return answer;
  };

  const limit = chooseLimit(model, promptOf({ ...question, limit: null }), question.input);
  const most = settings().IBID_MAX_OUTPUT_TOKENS;
  const first = await ask({ ...question, limit });
  const answer = limit < most && ranIntoLimit(first) ? await ask({ ...first.sent, limit: most }) : first;
  if (answer.isCutOff) throw new AppError("model_overflow", "The model's reply was cut off at its length limit.");
  noteReplyLength(model, answer.counted.outputTokens);
  return answer;
}

/** A reply that was cut off well short of its limit ran out of context, and a higher limit would not help. */
function ranIntoLimit({ isCutOff, counted: { outputTokens }, sent: { limit, dialect } }: Completion): boolean {
  return isCutOff && dialect.limit !== null && limit !== null && (outputTokens === 0 || outputTokens >= 0.8 * limit);
}
