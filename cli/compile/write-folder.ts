import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { codeOf } from "@/lib/base/errors";
import type { WikiFile } from "@/lib/wiki/export/export-wiki";

/** Lists what Ibid wrote, so that a later run removes its own stale pages and nothing else. */
export const MANIFEST = ".ibid-files";
const OWN_FILE = /^(?:(?:articles|people|topics|sources)\/[^/\\]+\.md|pictures\/[\w-]+\.\w+)$/;

/** Writes the files that differ from what the folder has. */
export async function writeFolder(
  out: string,
  files: AsyncIterable<WikiFile>,
): Promise<{ written: number; total: number }> {
  const before = (await findBytes(path.join(out, MANIFEST)))?.toString().split("\n") ?? [];
  const now = new Set<string>();
  let written = 0;
  for await (const file of files) {
    now.add(file.path);
    if (await writeIfChanged(path.join(out, file.path), "bytes" in file ? file.bytes : file.text)) written++;
  }
  for (const stale of before.filter((name) => OWN_FILE.test(name) && !now.has(name))) {
    await rm(path.join(out, stale), { force: true });
  }
  await writeIfChanged(path.join(out, MANIFEST), `${[...now].sort().join("\n")}\n`);
  return { written, total: now.size };
}

async function writeIfChanged(file: string, content: string | Uint8Array): Promise<boolean> {
  if ((await findBytes(file))?.equals(Buffer.from(content))) return false;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content);
  return true;
}

function findBytes(file: string): Promise<Buffer | null> {
  return readFile(file).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return null;
    throw error;
  });
}
