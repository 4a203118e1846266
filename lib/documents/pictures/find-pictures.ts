import path from "node:path";
import { groupBy, unique } from "@/lib/base/collections";
import { KEPT_PICTURE, type PictureFault, type ShownPicture } from "@/lib/base/pictures";
import { db } from "@/lib/platform/db";
import { type Candidate, listPaths, matchPictureFile, type Placed } from "./match-picture-file";

/** `address` is as the source's text has it, or `[[name]]` for a wiki embed. */
export type PictureRef = { readonly sourceId: string; readonly address: string };

type Stored = { id: string; fault: PictureFault | null; extension: string; width: number; height: number };
type Text = Placed & { id: string; isFetched: boolean; pictures: (Stored & { hash: string })[] };
type PictureFile = Candidate & { key: string; isPicture: boolean; isRefused: boolean; picture: Stored | null };

const REMOTE = /^<?(https?:|ftp:)?\/\//i;

/** What to draw for each reference, in order. Looked up at each reading, so files may come and go in any order. */
export async function findPictures(spaceId: string, refs: readonly PictureRef[]): Promise<ShownPicture[]> {
  if (refs.length === 0) return [];
  const texts = await listTexts(spaceId, refs);
  const keys = refs.flatMap(({ address }) => (isPath(address) ? keysOf(address) : []));
  const files = groupBy(keys.length > 0 ? await listFiles(spaceId, unique(keys)) : [], ({ key }) => key);
  const textOf = new Map(texts.map((text) => [text.id, text]));
  const kept = new Map(texts.flatMap(({ id, pictures }) => pictures.map((one) => [`${id} ${one.hash}`, one])));
  return refs.map(({ sourceId, address }): ShownPicture => {
    const text = textOf.get(sourceId);
    if (!text) return { fault: "missing" };
    if (address.startsWith(KEPT_PICTURE)) return show(kept.get(`${sourceId} ${address.slice(KEPT_PICTURE.length)}`));
    if (text.isFetched || REMOTE.test(address)) return { fault: "remote" };
    const candidates = keysOf(address).flatMap((key) => files.get(key) ?? []);
    const file = matchPictureFile(text, address, candidates);
    if (file && !file.isPicture) return { fault: "format" };
    return file?.isRefused && !file.picture?.fault ? { fault: "large" } : show(file?.picture);
  });
}

const isPath = (address: string): boolean => !address.startsWith(KEPT_PICTURE) && !REMOTE.test(address);

/** The part of a file name that Postgres folds as JavaScript does in any locale: digits, and ASCII letters but "i". */
const keysOf = (address: string): string[] =>
  unique(listPaths(address).map((wanted) => path.posix.basename(wanted).replace(/[^a-hj-z0-9]/g, "")));

function show(stored: Stored | null | undefined): ShownPicture {
  if (!stored || stored.fault) return { fault: stored?.fault ?? "missing" };
  const { id, width, height, extension } = stored;
  return { id, width, height, fileName: `${id}.${extension}` };
}

async function listTexts(spaceId: string, refs: readonly PictureRef[]): Promise<Text[]> {
  const hashes = refs.map(({ address }) => address.slice(KEPT_PICTURE.length));
  return db().$queryRaw<Text[]>`
    SELECT s.id, s.name, s."parentId", s."addedById", s."createdAt",
      EXISTS (SELECT 1 FROM "WebPage" w WHERE w."spaceId" = s."spaceId" AND w."sourceId" = s.id) AS "isFetched",
      (SELECT coalesce(jsonb_agg(own), '[]') FROM (
        SELECT id, hash, fault, extension, width, height FROM "Picture"
        WHERE "spaceId" = s."spaceId" AND "sourceId" = s.id AND hash = ANY(${hashes}::text[])) own) AS pictures
    FROM "Source" s WHERE s."spaceId" = ${spaceId} AND s."erasedAt" IS NULL
      AND s.id = ANY(${unique(refs.map(({ sourceId }) => sourceId))}::text[])`;
}

/** A duplicate is never rendered, so it shows the picture of the source that it repeats. */
function listFiles(spaceId: string, keys: string[]): Promise<PictureFile[]> {
  return db().$queryRaw<PictureFile[]>`
    SELECT f.name, f."parentId", f."addedById", f."createdAt", key, f.format IS NOT NULL AS "isPicture",
      f.refusal IS NOT DISTINCT FROM 'failed' AS "isRefused",
      (coalesce(f."parentId", ''), regexp_replace(f.name, '[^/]*$', '')) IN (
        SELECT coalesce("parentId", ''), regexp_replace(name, '[^/]*$', '') FROM "Source"
        WHERE "spaceId" = ${spaceId} AND format IN ('markdown', 'html')) AS "isBesideText",
      (SELECT to_jsonb(own) FROM (
        SELECT id, fault, extension, width, height FROM "Picture" WHERE "spaceId" = f."spaceId"
          AND "sourceId" = coalesce(f."copyOfId", f.id) AND hash = coalesce(f."renderedHash", f."contentHash")) own) AS picture
    FROM "Source" f, lower(regexp_replace(normalize(f.name), '^.*/|[^A-HJ-Za-hj-z0-9]', '', 'g') COLLATE "C") key
    WHERE f."spaceId" = ${spaceId} AND (f.format = 'picture' OR f.format IS NULL) AND f."withdrawnAt" IS NULL
      AND (f.mode <> 'skip' OR f."copyOfId" IS NOT NULL) AND key = ANY(${keys}::text[])`;
}
