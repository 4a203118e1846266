import { countOf } from "@/lib/base/format";
import type { Spend } from "@/lib/platform/budget/list-budgets";
import type { Tx } from "@/lib/platform/db";
import { reserve } from "@/lib/sources/budget/reserve";
import { isLargeImport } from "@/lib/sources/import-size";
import type { Hold } from "@/lib/sources/view-sources";
import type { Part } from "./list-parts";
import type { Material } from "./material";

/** Some two thousand pages of prose. */
const MAX_SENTENCES = 50_000;
/** As chunks are measured. */
const BYTES_PER_TOKEN = 4;

/** Why a source is to stay searchable only. When there is no reason, its estimate has been reserved. */
export async function findHold(
  tx: Tx,
  spaceId: string,
  sourceId: string,
  { hold, asksIfLarge, measure, dataRows, awaitsModel }: Material,
  fresh: readonly Part[],
  spend: Spend,
): Promise<{ hold: Hold; reason: string } | null> {
  const size = measure.reduce((sum, { sentences }) => sum + sentences, 0);
  if (size > MAX_SENTENCES && !dataRows) {
    const reason = `Too long to compile, so only searchable: it has ${countOf(size, "sentence or row", "sentences or rows")}, and the limit is ${MAX_SENTENCES.toLocaleString("en")}. Split it and add the parts.`;
    return { hold: "size", reason };
  }
  const tokens = fresh.flatMap(({ chunks }) => chunks).reduce((sum, chunk) => sum + chunk.tokens, 0);
  const asks =
    hold === "approval" || hold === "declined" || (asksIfLarge && isLargeImport(1, tokens * BYTES_PER_TOKEN));
  if (spend.tokens > 0 && asks)
    return { hold: hold === "declined" ? hold : "approval", reason: "It is compiled once its estimate is approved." };
  if (awaitsModel) return { hold: "budget", reason: "Over budget, so the model reads the picture when there is room." };
  const reason = await reserve(tx, spaceId, sourceId, spend);
  return reason ? { hold: "budget", reason } : null;
}
