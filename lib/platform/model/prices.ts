import type { Amount } from "@/lib/base/format";
import { settings } from "../settings";

export type Tier = "main" | "summary";
export type Tokens = { readonly inputTokens: number; readonly outputTokens: number };

export function modelOf(tier: Tier = "main"): string {
  return (tier === "summary" && settings().IBID_SUMMARY_MODEL) || settings().IBID_MODEL;
}

/** Null where no price is set. */
export function findCurrency(): string | null {
  const { IBID_INPUT_PRICE, IBID_OUTPUT_PRICE, IBID_CURRENCY } = settings();
  return (IBID_INPUT_PRICE ?? IBID_OUTPUT_PRICE) === undefined ? null : IBID_CURRENCY.toUpperCase();
}

export function costOf({ inputTokens, outputTokens }: Tokens, tier: Tier = "main"): number {
  const { IBID_INPUT_PRICE = 0, IBID_OUTPUT_PRICE = 0, ...other } = settings();
  const own = tier === "summary" ? [other.IBID_SUMMARY_INPUT_PRICE, other.IBID_SUMMARY_OUTPUT_PRICE] : [];
  const [input = IBID_INPUT_PRICE, output = IBID_OUTPUT_PRICE] = own;
  return (inputTokens * input + outputTokens * output) / 1_000_000;
}

export function toAmount(tokens: number, cost: number): Amount {
  const currency = findCurrency();
  return { tokens, cost: currency ? cost : null, currency };
}
