import { hashId } from "@/lib/base/ids";
import { findDateInName } from "./dates";
import { withoutFolders } from "./formats";
import { readListingPath } from "./slack/paths";
import { findJunkReason } from "./triage";
import type { Upload } from "./upload";

/** The same bytes under the same file name are one source, unless a date or a dated folder tells them apart. */
export function fingerprintOf({ name, format, url, date }: Upload, contentHash: string | null): string {
  if (url) return hashId(url);
  // What is in the trash, or was never taken in, cannot stand for a file elsewhere.
  // Notes find a picture by its path, and Slack's days their listings, so each path is a source.
  const isMovable = contentHash && !findJunkReason(name) && format !== "picture" && !readListingPath(name);
  const ownName = isMovable ? withoutFolders(name, format) : name;
  return hashId(ownName, contentHash, date ?? findDateInName(name));
}
