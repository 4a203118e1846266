import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { compareText } from "@/lib/base/collections";
import { findFormat } from "./formats";
import { findJunkReason } from "./triage";
import { maxFileBytes, type Upload } from "./upload";

export type FoundFile = { readonly file: string; readonly name: string };

/** The files at or under a path, named from it. `except` and links to folders are left out; a junk folder is one entry. */
export async function findFiles(place: string, except?: string): Promise<FoundFile[]> {
  if (!(await stat(place)).isDirectory()) return [{ file: place, name: path.basename(place) }];
  const found: FoundFile[] = [];
  for (const entry of await readdir(place, { withFileTypes: true })) {
    const file = path.resolve(place, entry.name);
    if (file === except) continue;
    if (entry.isDirectory() && findJunkReason(`${entry.name}/`)) {
      found.push({ file, name: `${entry.name}/` });
    } else if (entry.isDirectory()) {
      const inside = await findFiles(file, except);
      found.push(...inside.map((item) => ({ ...item, name: `${entry.name}/${item.name}` })));
    } else if (await isFileOrBroken(file)) {
      found.push({ file, name: entry.name });
    }
  }
  return found.sort((a, b) => compareText(a.name, b.name));
}

/** A broken link is kept, so that reading it reports the fault. */
function isFileOrBroken(file: string): Promise<boolean> {
  return stat(file).then(
    (entry) => entry.isFile(),
    () => true,
  );
}

export async function readUpload({ file, name }: FoundFile): Promise<Upload> {
  const format = name.endsWith("/") ? null : findFormat(name);
  const worthReading = format && (await stat(file)).size <= maxFileBytes();
  return { name, format, bytes: worthReading ? await readFile(file) : null };
}
