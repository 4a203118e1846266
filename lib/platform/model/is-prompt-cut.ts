import { newId } from "@/lib/base/ids";
import { OverBudget } from "../budget/within-budget";
import { settings } from "../settings";
import { fewestTokens, mostTokens } from "./count-tokens";
import { Fault } from "./fault";
import { type ChatRequest, type Completion, promptOf, toProbe } from "./send-chat";

const FILLER = { text: "This line is padding, and has no meaning. ", tokens: 10 };
/** No server is run with less context than the second, and a count under the first is not a length at all. */
const [LEAST_COUNT, LEAST_CONTEXT] = [256, 2000];
/** A server can be started again with another context. */
const MEMORY_MS = 3_600_000;

/** What probes have shown of one model. */
type Known = {
  readonly since: number;
  /** The most tokens that it has counted in a prompt. */
  held: number;
  /** What it cuts a prompt to. */
  cutsTo?: number;
  /** It does not count what it had cached, so a low count proves nothing. */
  omitsCached?: boolean;
  /** It refuses a prompt that is too long, or its counts say nothing. */
  isExempt?: boolean;
  /** Checks take turns, since one may make the next needless. */
  turn: Promise<unknown>;
};
const models = new Map<string, Known>();

type Send = (request: ChatRequest) => Promise<Completion>;

/**
 * Some servers cut a long prompt to a fixed length and still answer 200. Where that cannot be ruled out, the prompt is
 * sent again with padding and no room to reply: it was whole if the server then counts more tokens.
 */
export async function isPromptCut(answer: Completion, send: Send): Promise<boolean> {
  // OpenAI's own service refuses what does not fit.
  if (!settings().OPENAI_BASE_URL) return false;
  // A picture's tokens cannot be told from its size, so the count would prove nothing.
  if (answer.sent.picture) return false;
  const known = recall(answer.sent.model);
  if (!isInDoubt(answer, known)) return false;
  const verdict = known.turn.then(() => isInDoubt(answer, known) && check(answer, known, send));
  known.turn = verdict.catch(() => null);
  return verdict;
}

function recall(model: string): Known {
  const known = models.get(model);
  if (known && Date.now() - known.since < MEMORY_MS) return known;
  const fresh = { since: Date.now(), held: 0, turn: Promise.resolve() };
  models.set(model, fresh);
  return fresh;
}

const isNear = (count: number, other: number): boolean => Math.abs(count - other) <= other / 20;

function isTooFew({ counted, sent }: Completion, { omitsCached }: Known): boolean {
  return !omitsCached && counted.inputTokens < fewestTokens(promptOf(sent));
}

function isInDoubt(answer: Completion, known: Known): boolean {
  const [count, { held, cutsTo, isExempt }] = [answer.counted.inputTokens, known];
  if (isExempt || count < LEAST_COUNT) return false;
  if (isTooFew(answer, known)) return true;
  // The usual sizes are always checked, in case the server has been given less context since it was last probed.
  if (count >= LEAST_CONTEXT && (count + 4) % 1024 <= 8) return true;
  if (cutsTo) return isNear(count, cutsTo);
  if (count < LEAST_CONTEXT) return false;
  // A server cuts to its whole context, or as Ollama does to half of it, which takes a prompt twice as long.
  return count >= held || mostTokens(promptOf(answer.sent)) > Math.max(held, 1.9 * count);
}

async function check(answer: Completion, known: Known, send: Send): Promise<boolean> {
  const [count, sent] = [answer.counted.inputTokens, answer.sent];
  const countOf = async (request: ChatRequest): Promise<number | null> => {
    try {
      return (await send({ ...request, limit: 16, isProbe: true })).counted.inputTokens || null;
    } catch (error) {
      if (!(error instanceof Fault || error instanceof OverBudget)) throw error;
      if (error instanceof Fault && error.isTooLarge) known.isExempt = true;
      return null;
    }
  };
  // It begins anew each time, since some servers do not count what they had cached.
  const padded = (tokens: number): ChatRequest => ({
    ...sent,
    instructions: `${newId()} ${FILLER.text.repeat(Math.ceil(tokens / FILLER.tokens))}\n\n${sent.instructions}`,
  });

  const most = mostTokens(promptOf(sent));
  if (!known.cutsTo && !isTooFew(answer, known) && Math.max(most, count) >= known.held) {
    // Far longer than this prompt needs, so that one probe answers for the prompts to come.
    const padding = Math.max(count / 2, 1.2 * most - count);
    const longer = await countOf(padded(padding));
    if (known.isExempt) return false;
    known.held = Math.max(known.held, count, longer ?? 0);
    if (longer && longer > count + padding / 2) return false;
    if (longer) known.cutsTo = longer;
  }
  const again = await countOf(padded(FILLER.tokens * 3));
  if (again === null) return !known.isExempt && (count === known.cutsTo || isTooFew(answer, known));
  if (again > 1.25 * count) known.omitsCached = true;
  if (again > count) return false;
  // A server that gives a next to empty prompt the same count is not counting.
  known.isExempt = (await countOf({ ...toProbe(sent), instructions: "" })) === count;
  known.cutsTo = again;
  return !known.isExempt;
}
