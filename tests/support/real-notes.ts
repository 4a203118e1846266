import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { findFiles } from "@/lib/sources/read-files";

/** DATA/rust-lang-minutes, or DATA itself, so that any folder can be measured. */
export const minutesIn = (data: string) => [path.join(data, "rust-lang-minutes"), data].find(existsSync);

export async function readFolder(folder: string) {
  return Object.fromEntries((await findFiles(folder)).map(({ name, file }) => [name, readFileSync(file)]));
}

export async function checkCompiled(user) {
  const unfinished = (await user.list("sources")).filter(({ status }) => status !== "done" && status !== "skipped");
  if (unfinished.length > 0) throw new Error(`Not compiled: ${JSON.stringify(unfinished.slice(0, 3))}`);
}
