import { configure, type FileEntry, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { countOf } from "@/lib/base/format";
import { Refused } from "../draft";
import { LIMITS, MB } from "../limits";

configure({ useWebWorkers: false });

/** What is left of the limits, which an archive shares with the archives inside it. */
export type Allowance = { entries: number; bytes: number };

export function newAllowance(): Allowance {
  return { entries: LIMITS.entries, bytes: LIMITS.unpackedBytes };
}

/** An archive's files, without unpacking any. */
export async function listEntries(bytes: Uint8Array, allowance: Allowance): Promise<FileEntry[]> {
  // Names never become paths on a disk, so an odd one is cleaned later rather than refused.
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { filenameValidation: "tolerant" });
  const entries: FileEntry[] = [];
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.directory) continue;
    if (--allowance.entries < 0) throw overLimit(`holds more than ${countOf(LIMITS.entries, "file")}`);
    entries.push(entry);
  }
  return entries;
}

/** Charges the sizes that entries declare, before any work is done. `unpack` holds each to its word. */
export function reserve(entries: readonly FileEntry[], allowance: Allowance): void {
  for (const { uncompressedSize } of entries) allowance.bytes -= uncompressedSize;
  if (allowance.bytes < 0) throw overLimit(`unpacks to more than ${LIMITS.unpackedBytes / MB} MB`);
}

/** Throws as soon as the entry inflates past its declared size, and when its checksum is wrong. */
export async function unpack(entry: FileEntry): Promise<Uint8Array> {
  const bytes = new Uint8Array(entry.uncompressedSize);
  let length = 0;
  const write = (chunk: Uint8Array): void => {
    bytes.set(chunk, length);
    length += chunk.length;
  };
  await entry.getData(new WritableStream({ write }), { checkCrc32: true });
  return bytes;
}

function overLimit(excess: string): Refused {
  return new Refused(`The file ${excess}, which is the limit. Split it and add the parts.`);
}
