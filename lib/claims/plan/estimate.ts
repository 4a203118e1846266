import type { Measure } from "@/lib/documents/chunks";
import { costOf, type Tier, type Tokens } from "@/lib/platform/model/prices";
import type { Part } from "./list-parts";
import type { Method } from "./recipe";

/** Instructions and reply schema, sent with every call. */
const PROMPT = { summarize: 250, extract: 750, classify: 400, write: 350 };
/** The JSON around one numbered sentence, and around one claim. */
const WRAPPING = { sentence: 8, claim: 70 };
/** The share of sentences that give a claim, and of a text that its summary keeps. */
const YIELD = { claims: 0.5, summary: 0.2 };

export type Estimate = Tokens & { readonly cost: number };
type Size = Pick<Measure, "tokens" | "sentences">;

/** What reading these parts, and classifying and writing their claims, is likely to take. */
export function estimateParts({ compiler, strategy }: Method, parts: readonly Part[]): Estimate {
  const total = { inputTokens: 0, outputTokens: 0, cost: 0 };
  if (compiler === "extractive" || parts.length === 0) return total;
  const call = (input: number, output: number, tier?: Tier): void => {
    const tokens = { inputTokens: Math.ceil(input), outputTokens: Math.ceil(output) };
    total.inputTokens += tokens.inputTokens;
    total.outputTokens += tokens.outputTokens;
    total.cost += costOf(tokens, tier);
  };
  const numbered = ({ tokens, sentences }: Size, share = 1): number => share * (tokens + sentences * WRAPPING.sentence);
  const kept = strategy === "summarize" ? YIELD.summary : 1;
  for (const { chunks } of parts) {
    const size = chunks.reduce(
      (sum, { tokens, sentences }) => ({ tokens: sum.tokens + tokens, sentences: sum.sentences + sentences }),
      { tokens: 0, sentences: 0 },
    );
    if (strategy === "summarize")
      for (const chunk of chunks) call(PROMPT.summarize + numbered(chunk), numbered(chunk, kept), "summary");
    const claimed = Math.min(kept, YIELD.claims);
    call(PROMPT.extract + numbered(size, kept), claimed * (size.tokens + size.sentences * WRAPPING.claim));
    // Writing shows the claims beside the section's present text.
    call(2 * PROMPT.write + numbered(size, 2 * claimed), numbered(size, 1.5 * claimed));
  }
  call(PROMPT.classify, PROMPT.classify / 4);
  return total;
}

export function sumEstimates(estimates: readonly Estimate[]): { tokens: number; cost: number } {
  return estimates.reduce(
    (sum, { inputTokens, outputTokens, cost }) => ({
      tokens: sum.tokens + inputTokens + outputTokens,
      cost: sum.cost + cost,
    }),
    { tokens: 0, cost: 0 },
  );
}
