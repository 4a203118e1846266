import type { Measure } from "@/lib/documents/chunks";
import { PICTURE_TOKENS } from "@/lib/platform/model/count-tokens";
import { costOf, type Tier, type Tokens } from "@/lib/platform/model/prices";
import type { Part } from "./list-parts";
import type { Method } from "./recipe";

/** Instructions and reply schema, sent with every call. */
const PROMPT = { summarize: 250, extract: 1100 };
/** The JSON around one numbered sentence. */
const WRAPPING = 6;
/** The share of sentences that give a claim, and of a text that its summary keeps. */
const YIELD = { claims: 0.45, summary: 0.2 };
/** For each claim: extracting it, and all that judging, writing and verifying it take in and give out. */
const PER_CLAIM = { extracted: 55, input: 380, output: 50 };
/** What those later stages take for the shortest of notes: their instructions, and the neighbours of a few claims. */
const PER_SOURCE = { input: 2500, output: 150 };
const PICTURE_CLAIMS = 4;

export type Estimate = Tokens & { readonly cost: number };
type Size = Pick<Measure, "tokens" | "sentences">;

/** What reading these parts, and judging, writing and verifying their claims, is likely to take. */
export function estimateParts({ compiler, strategy }: Method, parts: readonly Part[]): Estimate {
  const total = { inputTokens: 0, outputTokens: 0, cost: 0 };
  if (compiler === "extractive" || parts.length === 0) return total;
  const call = (input: number, output: number, tier?: Tier): void => {
    const tokens = { inputTokens: Math.ceil(input), outputTokens: Math.ceil(output) };
    total.inputTokens += tokens.inputTokens;
    total.outputTokens += tokens.outputTokens;
    total.cost += costOf(tokens, tier);
  };
  const numbered = ({ tokens, sentences }: Size, share = 1): number => share * (tokens + sentences * WRAPPING);
  const kept = strategy === "summarize" ? YIELD.summary : 1;
  for (const { chunks } of parts) {
    const size = chunks.reduce(
      (sum, { tokens, sentences }) => ({ tokens: sum.tokens + tokens, sentences: sum.sentences + sentences }),
      { tokens: 0, sentences: 0 },
    );
    if (strategy === "summarize")
      for (const chunk of chunks) call(PROMPT.summarize + numbered(chunk), numbered(chunk, kept), "summary");
    const claims = size.sentences * Math.min(kept, YIELD.claims);
    call(PROMPT.extract + numbered(size, kept), claims * PER_CLAIM.extracted);
    call(claims * PER_CLAIM.input, claims * PER_CLAIM.output);
  }
  call(PER_SOURCE.input, PER_SOURCE.output);
  return total;
}

/** What it is likely to take to read a picture's words, and then to compile a few paragraphs of them. */
export function estimatePicture(): Estimate {
  const tokens = {
    inputTokens: PICTURE_TOKENS + PROMPT.extract + PER_SOURCE.input + PICTURE_CLAIMS * PER_CLAIM.input,
    outputTokens: PER_SOURCE.output + PICTURE_CLAIMS * (2 * PER_CLAIM.extracted + PER_CLAIM.output),
  };
  return { ...tokens, cost: costOf(tokens) };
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
