import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import path from "node:path";
import type { Grant } from "@/lib/access/authorize";
import { openLocalSpace } from "@/lib/access/local-space";
import { AppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";
import { openOwnDatabase } from "../compile/own-database";
import { MANIFEST } from "../compile/write-folder";

/** An exit code of its own, so that a script can tell it from a failure. */
export const NOTHING_FOUND = 2;

/** The space behind a folder that `ibid compile` wrote. */
export async function openCompiled(folder: string): Promise<Grant<"read">> {
  const advice = `Run: ibid compile PATH... --out ${folder}`;
  if (!existsSync(path.join(folder, MANIFEST))) {
    throw new AppError(
      "cannot_start",
      `${path.resolve(folder)} is not a compiled wiki. Name one with --wiki DIR, or make one. ${advice}`,
    );
  }
  await openOwnDatabase(await realpath(folder));
  const grant = await openLocalSpace();
  if (await db().source.findFirst({ where: { spaceId: grant.spaceId }, select: { id: true } })) return grant;
  const why = "It was moved, or compiled on another machine or with another data folder";
  throw new AppError("cannot_start", `Ibid has no database for ${folder}. ${why}. ${advice}`);
}

/** Sources' text could hold escape sequences that a terminal would obey. */
export function print(text: string): void {
  console.log(text.replace(/[^\P{Cc}\n]/gu, ""));
}
