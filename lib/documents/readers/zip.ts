import type { FileEntry } from "@zip.js/zip.js";
import { findFormat } from "@/lib/sources/formats";
import type { Enclosure, RenderInput } from "../rendered";
import { nameEnclosures } from "./archive/name-enclosures";
import { type Allowance, listEntries, newAllowance, reserve, unpack } from "./archive/open-zip";
import { type Draft, Refused } from "./draft";
import { LIMITS } from "./limits";

type Walk = { readonly allowance: Allowance; readonly maxFileBytes: number; readonly depth: number };

export async function read({ bytes, maxFileBytes }: RenderInput): Promise<Draft> {
  const enclosures = await listEnclosures(bytes, { allowance: newAllowance(), maxFileBytes, depth: 1 });
  if (enclosures.length === 0) throw new Refused("The archive is empty: it holds no files.", "skipped");
  return { parts: [], enclosures: nameEnclosures(enclosures) };
}

async function listEnclosures(bytes: Uint8Array, walk: Walk): Promise<Enclosure[]> {
  const entries = await listEntries(bytes, walk.allowance);
  if (walk.depth === 1 && entries.length > 0 && entries.every(({ encrypted }) => encrypted)) {
    throw new Refused("The archive is encrypted with a password. Unpack it and add its files.");
  }
  reserve(
    entries.filter((entry) => fits(entry, walk)),
    walk.allowance,
  );
  const enclosures: Enclosure[][] = [];
  for (const entry of entries) enclosures.push(await takeOut(entry, walk));
  return enclosures.flat();
}

const isZip = ({ filename }: FileEntry): boolean => findFormat(filename) === "zip" && !/(?:^|\/)\._/.test(filename);

/** An inner archive is no source, so only the total limits it. */
const fits = (entry: FileEntry, walk: Walk): boolean => isZip(entry) || entry.uncompressedSize <= walk.maxFileBytes;

async function takeOut(entry: FileEntry, walk: Walk): Promise<Enclosure[]> {
  const name = entry.filename;
  const failed = (reason: string): Enclosure[] => [{ name, bytes: null, refusal: { refusal: "failed", reason } }];
  if (!fits(entry, walk)) return [{ name, bytes: null }];
  if (entry.encrypted) return failed("The file is encrypted with a password. Unpack it and add it by itself.");
  if (isZip(entry) && walk.depth >= LIMITS.zipDepth) {
    return failed(`Archives are opened ${LIMITS.zipDepth} deep, and this one lies deeper. Add it by itself.`);
  }
  try {
    const bytes = await unpack(entry);
    if (!isZip(entry)) return [{ name, bytes }];
    const inner = await listEnclosures(bytes, { ...walk, depth: walk.depth + 1 });
    if (inner.length === 0) return [{ name, bytes, refusal: { refusal: "skipped", reason: "The archive is empty." } }];
    return inner.map((enclosure) => ({ ...enclosure, name: `${name.slice(0, -".zip".length)}/${enclosure.name}` }));
  } catch (error) {
    if (error instanceof Refused) throw error;
    return failed("The file is damaged in the archive and could not be unpacked.");
  }
}
