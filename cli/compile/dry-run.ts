import { realpath } from "node:fs/promises";
import path from "node:path";
import { LOCAL } from "@/lib/access/local-space";
import { messageOf } from "@/lib/base/errors";
import { countOf, formatEstimate } from "@/lib/base/format";
import { sumEstimates } from "@/lib/claims/plan/estimate";
import { type FileEstimate, fileEstimator } from "@/lib/claims/plan/estimate-files";
import { listProposedKeys } from "@/lib/claims/plan/material";
import { db } from "@/lib/platform/db";
import { toAmount } from "@/lib/platform/model/prices";
import { readUpload } from "@/lib/sources/read-files";
import { describeCompiler } from "../describe-setup";
import { findInputs } from "./find-inputs";
import { openOwnDatabase } from "./own-database";

const COSTLIEST_SHOWN = 5;

/** Prints what compiling these paths would cost. What was already compiled into `out` costs nothing. */
export async function dryRun(paths: string[], out?: string): Promise<number> {
  const files = await findInputs(paths, out ? path.resolve(out) : "");
  const compiled = out && (await realpath(out).catch(() => null));
  if (compiled) await openOwnDatabase(compiled);
  const estimate = await fileEstimator(async (keys) => (compiled ? listProposedKeys(db(), LOCAL, keys) : new Set()));
  const all: FileEstimate[] = [];
  for (const file of files) {
    all.push(
      ...(await readUpload(file).then(estimate, (error: unknown): FileEstimate[] => [
        { name: file.name, refusal: "failed", reason: messageOf(error) },
      ])),
    );
  }
  const read = all.filter((file) => "parts" in file);
  const refused = all.filter((file) => "refusal" in file);
  for (const { name, refusal, reason } of refused) console.error(`${refusal}: ${name}: ${reason}`);
  const sum = (field: "parts" | "fresh" | "inputTokens" | "outputTokens"): number =>
    read.reduce((total, file) => total + file[field], 0);
  const describe = (some: typeof read): string =>
    formatEstimate(toAmount(sumEstimates(some).tokens, sumEstimates(some).cost));
  console.log(
    `${countOf(read.length, "source")} in ${countOf(sum("parts"), "part")}, ${sum("fresh")} of them new. Compiler: ${describeCompiler()}.`,
  );
  console.log(
    `Estimate: ${describe(read)}; ${sum("inputTokens").toLocaleString("en")} in, ${sum("outputTokens").toLocaleString("en")} out.`,
  );
  const costliest = read.filter(({ inputTokens }) => inputTokens > 0).sort((a, b) => b.inputTokens - a.inputTokens);
  for (const file of costliest.slice(0, COSTLIEST_SHOWN)) console.log(`  ${file.name}: ${describe([file])}`);
  console.log("Nothing was spent or written.");
  return Number(refused.some(({ refusal }) => refusal === "failed"));
}
