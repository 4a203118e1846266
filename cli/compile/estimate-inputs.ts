import { realpath } from "node:fs/promises";
import { LOCAL } from "@/lib/access/local-space";
import { messageOf } from "@/lib/base/errors";
import { type FileEstimate, fileEstimator } from "@/lib/claims/plan/estimate-files";
import { listProposedKeys } from "@/lib/claims/plan/material";
import { db } from "@/lib/platform/db";
import { type FoundFile, readUpload } from "@/lib/sources/read-files";
import { openOwnDatabase } from "./own-database";

/** What compiling these files would cost. What was already compiled into `out` costs nothing. */
export async function estimateInputs(files: readonly FoundFile[], out?: string): Promise<FileEstimate[]> {
  const compiled = out && (await realpath(out).catch(() => null));
  if (compiled) await openOwnDatabase(compiled);
  const estimate = await fileEstimator(
    async (keys) => (compiled ? listProposedKeys(db(), LOCAL, keys) : new Set()),
    async (contentHash) => Boolean(compiled && (await db().source.count({ where: { spaceId: LOCAL, contentHash } }))),
  );
  const all: FileEstimate[] = [];
  for (const file of files) {
    all.push(
      ...(await readUpload(file).then(estimate, (error: unknown): FileEstimate[] => [
        { name: file.name, refusal: "failed", reason: messageOf(error) },
      ])),
    );
  }
  return all;
}
