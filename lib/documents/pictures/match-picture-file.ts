import path from "node:path";
import { unescape as decodePercent } from "node:querystring";
import { parseEntities } from "parse-entities";
import { unique } from "@/lib/base/collections";
import { KEPT_PICTURE } from "@/lib/base/pictures";
import { folderOf } from "@/lib/sources/formats";

/** A source whose text refers to a picture, or a file that it may mean. */
export type Placed = {
  readonly name: string;
  readonly parentId: string | null;
  readonly addedById: string;
  readonly createdAt: Date;
};

/** `isBesideText` says that its folder has notes or web pages too, whose picture it then most likely is. */
export type Candidate = Placed & { readonly isBesideText: boolean };

const WIKI_NAME = /^\[\[(.*)\]\]$/s;
const REMOTE = /^<?(?:[a-z]{2,8}:)?\/\//i;

const fold = (name: string): string => name.normalize("NFC").toLowerCase().replaceAll("\\", "/");

export function isPath(address: string): boolean {
  return !address.startsWith(KEPT_PICTURE) && !REMOTE.test(address);
}

/** Narrows the search for a file. It has what Postgres folds as JavaScript does in any locale: digits, and ASCII letters but "i". */
export function keyOf(name: string): string {
  return path.posix
    .basename(fold(name))
    .replace(/[^a-hj-z0-9]/g, "")
    .slice(0, 100);
}

export function keysOf(address: string): string[] {
  return unique(listPaths(address).map(keyOf));
}

/** The paths that an address may spell, likeliest first. Notion encodes some twice, and a name may hold a real "%". */
export function listPaths(address: string): string[] {
  const wikiName = WIKI_NAME.exec(address)?.[1];
  if (wikiName !== undefined) return [fold(wikiName.replace(/\\?[|#].*/s, "").trim())];
  const written = parseEntities(address.replace(/^<(.*)>$/s, "$1").replace(/\\([ -\-:-@[\]_`{-~])/g, "$1"));
  const decoded = decodePercent(written.replace(/[?#].*/s, ""));
  return unique([decoded, written, decodePercent(decoded)].map(fold));
}

/** The file that an address in a text means, among those that came in the same archive or mail, or like it in none. */
export function matchPictureFile<T extends Candidate>(text: Placed, address: string, files: readonly T[]): T | null {
  const folder = path.posix.normalize(fold(folderOf(text.name)));
  const apart = (file: T): number => Math.abs(file.createdAt.getTime() - text.createdAt.getTime());
  // Of two files with one path, the one that came with the text is meant.
  const near = files.filter(({ parentId }) => parentId === text.parentId).sort((a, b) => apart(a) - apart(b));
  const named = (name: string): T | undefined => near.find((file) => fold(file.name) === name);
  const paths = listPaths(address);
  const exact = paths.flatMap((wanted) => listPlaces(folder, wanted)).find(named);
  if (exact) return named(exact) ?? null;
  const own = near.filter(({ addedById }) => addedById === text.addedById);
  for (const wanted of paths) {
    const found = WIKI_NAME.test(address) ? findNearest(folder, wanted, own) : findMoved(folder, wanted, own);
    if (found) return found;
  }
  return null;
}

/** A path starts at the text's folder, or at the root of a vault or a site, which may be any folder above. */
function listPlaces(folder: string, wanted: string): string[] {
  const own = path.posix.join(folder, wanted);
  if (folder === "." || wanted.startsWith(".")) return [own];
  const above = listPlaces(path.posix.dirname(folder).replace(/^\/$/, "."), wanted);
  return [own, ...above];
}

const endsIn = (name: string, end: string): boolean => `/${fold(name)}`.endsWith(path.posix.join("/", end));

/** Obsidian finds a name anywhere in its vault. Of several, the one that shares most folders with the note wins. */
function findNearest<T extends Candidate>(folder: string, wanted: string, files: readonly T[]): T | undefined {
  const steps = ({ name }: T): number => path.posix.relative(`/${folder}`, `/${fold(name)}`).split("../").length;
  return files.filter(({ name }) => endsIn(name, wanted)).sort((a, b) => steps(a) - steps(b))[0];
}

/** A picture that is not where its path says. It is taken only if it can be no other, since many are called "image.png". */
function findMoved<T extends Candidate>(folder: string, wanted: string, files: readonly T[]): T | undefined {
  const fileName = path.posix.basename(wanted);
  // A chooser of files drops their folders.
  const isChosen = ({ name }: T): boolean => folder === "." && fold(name) === fileName;
  // A site serves its root from a folder of its own, and Obsidian leaves out the folder of attachments.
  const isServed = ({ name, isBesideText }: T): boolean =>
    (wanted.startsWith("/") || wanted === fileName) && !isBesideText && endsIn(name, wanted);
  const found = files.filter((file) => isChosen(file) || isServed(file));
  return unique(found.map(({ name }) => fold(name))).length === 1 ? found[0] : undefined;
}
