import { stat } from "node:fs/promises";
import path from "node:path";
import { AppError, codeOf, messageOf } from "@/lib/base/errors";
import { type FoundFile, findFiles } from "@/lib/sources/read-files";

/** The files under the paths, never those of the wiki being written. With several paths, names keep their folder. */
export async function findInputs(paths: readonly string[], out: string, mayBeEmpty = false): Promise<FoundFile[]> {
  const files: FoundFile[] = [];
  for (const given of paths) {
    const place = path.resolve(given);
    if (place === out) throw new AppError("invalid_request", `--out must not be ${given}, which is being read.`);
    try {
      const prefix =
        paths.length > 1 ? path.basename((await stat(place)).isDirectory() ? place : path.dirname(place)) : "";
      for (const { file, name } of await findFiles(place, out))
        files.push({ file, name: path.posix.join(prefix, name) });
    } catch (error) {
      const why = codeOf(error) === "ENOENT" ? "there is no such file or folder." : messageOf(error);
      throw new AppError("invalid_request", `Cannot read ${given}: ${why}`);
    }
  }
  if (files.length === 0 && !mayBeEmpty)
    throw new AppError("invalid_request", `There are no files in ${paths.join(", ")}.`);
  return files;
}
