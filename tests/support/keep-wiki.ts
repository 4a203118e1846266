import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const FOLDER = process.env.WIKI_OUT;

/** With `WIKI_OUT` set, leaves a compiled wiki in a folder there, to be read. */
export function keepWiki(name: string, files: Record<string, string>) {
  if (!FOLDER) return;
  rmSync(path.join(FOLDER, name), { recursive: true, force: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(FOLDER, name, file)), { recursive: true });
    writeFileSync(path.join(FOLDER, name, file), text);
  }
}
