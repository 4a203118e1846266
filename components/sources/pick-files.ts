import { uniqueBy } from "@/lib/base/collections";
import type { NamedFile } from "./requests";

const UNWANTED_FOLDER = /^.*?\/(?:\.[^/]+|node_modules)\//;

/** A hidden folder may hold thousands of files. It is sent as one empty entry, which is listed as skipped. */
function standIn(path: string): NamedFile | null {
  const folder = UNWANTED_FOLDER.exec(path)?.[0];
  return folder ? { name: folder, file: new File([], folder) } : null;
}

/** The files of a file or folder chooser, named with their folders. */
export function listChosen(files: FileList | null): NamedFile[] {
  const named = [...(files ?? [])].map(
    (file) => standIn(file.webkitRelativePath) ?? { name: file.webkitRelativePath || file.name, file },
  );
  return uniqueBy(named, (entry) => (entry.name.endsWith("/") ? entry.name : entry));
}

/** Call it during the drop event itself: the browser empties `transfer` afterwards. */
export async function listDropped(transfer: DataTransfer): Promise<NamedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(walk))).flat() : listChosen(transfer.files);
}

async function walk(entry: FileSystemEntry): Promise<NamedFile[]> {
  const name = entry.fullPath.slice(1);
  if (entry.isFile)
    return [
      { name, file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) },
    ];
  const skipped = standIn(`${name}/`);
  if (skipped) return [skipped];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  // A reader hands over a folder's entries a hundred at a time.
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return files;
    files.push(...(await Promise.all(children.map(walk))).flat());
  }
}
