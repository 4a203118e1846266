import { z } from "zod";
import type { Grant } from "@/lib/access/authorize";
import { AppError } from "@/lib/base/errors";
import { parseInput } from "@/lib/base/parse-input";
import { db } from "@/lib/platform/db";
import { findCurrency } from "@/lib/platform/model/prices";
import { MAX_TOKENS } from "@/lib/platform/settings-groups/model";

export const NewBudget = z.strictObject({
  dailyTokens: z.number().int().min(0).max(MAX_TOKENS).nullable().default(null),
  dailyCost: z.number().min(0).nullable().default(null),
});

/** Null lifts a limit, down to whatever the administrator has set. */
export async function setBudget({ spaceId }: Grant<"space:write">, input: unknown): Promise<void> {
  const data = parseInput(NewBudget, input);
  if (data.dailyCost !== null && !findCurrency()) {
    throw new AppError(
      "invalid_request",
      "A budget in money needs a price. An administrator sets IBID_INPUT_PRICE and IBID_OUTPUT_PRICE.",
    );
  }
  await db().space.update({ where: { id: spaceId }, data });
}
