import type { Grant } from "@/lib/access/authorize";
import { packagePath } from "@/lib/platform/settings";
import { findFiles, readUpload } from "./read-files";
import { type Receipt, receiveSources } from "./receive-sources";

/** Adds the notes in `examples/`, exactly as if they had been dropped in. */
export async function addExample(grant: Grant<"source:write">): Promise<Receipt[]> {
  const files = await findFiles(packagePath("examples"));
  return receiveSources(grant, await Promise.all(files.map(readUpload)));
}
