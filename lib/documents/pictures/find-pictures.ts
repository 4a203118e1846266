import { groupBy, unique } from "@/lib/base/collections";
import { KEPT_PICTURE, type PictureFault, type ShownPicture } from "@/lib/base/pictures";
import { db, type Tx } from "@/lib/platform/db";
import { type Candidate, isPath, keysOf, matchPictureFile, type Placed } from "./match-picture-file";

/** `address` is as the source's text has it, or `[[name]]` for a wiki embed. */
export type PictureRef = { readonly sourceId: string; readonly address: string };

type Stored = { id: string; fault: PictureFault | null; extension: string; width: number; height: number };
type Text = Placed & { id: string; isFetched: boolean; pictures: (Stored & { hash: string })[] };
/** `readId` is the source that is read for it: itself, or the one that it duplicates. */
type PictureFile = Candidate & { key: string; readId: string; fault: PictureFault | null; picture: Stored | null };
type Found = Partial<Pick<PictureFile, "readId" | "fault" | "picture">>;

/**
 * What to draw for each reference, in order. Looked up at each reading, so files may come and go in any order. With
 * `asOf`, a picture file is shown as it was then, if it has not gone since.
 */
export async function findPictures(spaceId: string, refs: readonly PictureRef[], asOf?: Date): Promise<ShownPicture[]> {
  return (await resolve(db(), spaceId, refs, asOf)).map(({ fault, picture }): ShownPicture => {
    if (fault || !picture || picture.fault) return { fault: fault ?? picture?.fault ?? "missing" };
    const { id, width, height, extension } = picture;
    return { id, width, height, fileName: `${id}.${extension}` };
  });
}

/** What to draw for each of one source's addresses. */
export async function findSourcePictures(
  spaceId: string,
  sourceId: string,
  addresses: readonly string[],
): Promise<Map<string, ShownPicture | undefined>> {
  const refs = unique(addresses).map((address) => ({ sourceId, address }));
  const shown = await findPictures(spaceId, refs);
  return new Map(refs.map(({ address }, at) => [address, shown[at]]));
}

/** The picture files that the references mean, as sources. */
export async function findShownFiles(tx: Tx, spaceId: string, refs: readonly PictureRef[]): Promise<string[]> {
  return unique((await resolve(tx, spaceId, refs)).flatMap(({ readId }) => readId ?? []));
}

async function resolve(tx: Tx, spaceId: string, refs: readonly PictureRef[], asOf?: Date): Promise<Found[]> {
  if (refs.length === 0) return [];
  const texts = await listTexts(tx, spaceId, refs);
  const keys = unique(refs.flatMap(({ address }) => (isPath(address) ? keysOf(address) : [])));
  const files = groupBy(keys.length > 0 ? await listFiles(tx, spaceId, keys, asOf ?? null) : [], ({ key }) => key);
  const textOf = new Map(texts.map((text) => [text.id, text]));
  const kept = new Map(
    texts.flatMap(({ id, pictures }) => pictures.map((one) => [`${id} ${KEPT_PICTURE}${one.hash}`, one])),
  );
  return refs.map(({ sourceId, address }): Found => {
    const text = textOf.get(sourceId);
    if (!text || address.startsWith(KEPT_PICTURE)) return { picture: kept.get(`${sourceId} ${address}`) };
    if (text.isFetched || !isPath(address)) return { fault: "remote" };
    const candidates = keysOf(address).flatMap((key) => files.get(key) ?? []);
    return matchPictureFile(text, address, candidates) ?? {};
  });
}

function listTexts(tx: Tx, spaceId: string, refs: readonly PictureRef[]): Promise<Text[]> {
  const hashes = refs.map(({ address }) => address.slice(KEPT_PICTURE.length));
  return tx.$queryRaw<Text[]>`
    SELECT s.id, s.name, s."parentId", s."addedById", s."createdAt",
      EXISTS (SELECT 1 FROM "WebPage" w WHERE w."spaceId" = s."spaceId" AND w."sourceId" = s.id) AS "isFetched",
      (SELECT coalesce(jsonb_agg(own), '[]') FROM (
        SELECT id, hash, fault, extension, width, height FROM "Picture"
        WHERE "spaceId" = s."spaceId" AND "sourceId" = s.id AND hash = ANY(${hashes}::text[])) own) AS pictures
    FROM "Source" s WHERE s."spaceId" = ${spaceId} AND s."erasedAt" IS NULL
      AND s.id = ANY(${unique(refs.map(({ sourceId }) => sourceId))}::text[])`;
}

/**
 * The key is `keyOf` the name. It and the folder have indexes, which spell them alike. A duplicate is never rendered,
 * so it shows the picture of the source that it repeats.
 */
function listFiles(tx: Tx, spaceId: string, keys: string[], asOf: Date | null): Promise<PictureFile[]> {
  return tx.$queryRaw<PictureFile[]>`
    SELECT f.name, f."parentId", f."addedById", f."createdAt", key, coalesce(f."copyOfId", f.id) AS "readId",
      CASE WHEN f.format IS NULL THEN 'format' WHEN f.refusal = 'failed' THEN
        CASE WHEN strpos(f.reason, 'too large') > 0 THEN 'large' ELSE 'damaged' END END AS fault,
      EXISTS (SELECT 1 FROM "Source" n WHERE n."spaceId" = f."spaceId" AND n.format IN ('markdown', 'html')
        AND md5(regexp_replace(n.name, '[^/]*$', '')) = md5(regexp_replace(f.name, '[^/]*$', ''))
        AND n."parentId" IS NOT DISTINCT FROM f."parentId") AS "isBesideText",
      (SELECT to_jsonb(own) FROM (
        SELECT id, fault, extension, width, height FROM "Picture" WHERE "spaceId" = f."spaceId"
          AND "sourceId" = coalesce(f."copyOfId", f.id) AND coalesce("createdAt" <= ${asOf}::timestamp, true)
        ORDER BY hash = coalesce(f."renderedHash", f."contentHash") DESC, "createdAt" DESC LIMIT 1) own) AS picture
    FROM "Source" f, LATERAL (
      SELECT left(lower(regexp_replace(normalize(f.name), '^.*/|[^A-HJ-Za-hj-z0-9]', '', 'g') COLLATE "C"), 100) AS key) named
    WHERE f."spaceId" = ${spaceId} AND (f.format = 'picture' OR f.format IS NULL) AND f."withdrawnAt" IS NULL
      AND (f.mode <> 'skip' OR f."copyOfId" IS NOT NULL) AND key = ANY(${keys}::text[])`;
}
