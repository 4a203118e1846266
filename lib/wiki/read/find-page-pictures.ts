import { addressOf } from "@/lib/base/addresses";
import { uniqueBy } from "@/lib/base/collections";
import { findPictures } from "@/lib/documents/pictures/find-pictures";
import { type PagePicture, toPagePicture } from "@/lib/documents/pictures/to-page-picture";
import { type Content, picturesOf, statementsOf } from "../content";

export type PictureFinder = (sourceId: string, address: string) => PagePicture | undefined;

/**
 * Looks up all of a page's pictures at once. `srcOf` gives the address at which this reader fetches one.
 * With `asOf`, a picture file that came or changed later is missing.
 */
export async function findPagePictures(
  spaceId: string,
  content: Content,
  srcOf = (id: string): string => addressOf.picture(spaceId, id),
  asOf?: Date,
): Promise<PictureFinder> {
  const all = statementsOf(content).flatMap((statement) =>
    picturesOf(statement).map((address) => ({ sourceId: statement.from?.sourceId ?? "", address })),
  );
  const refs = uniqueBy(all, ({ sourceId, address }) => `${sourceId} ${address}`);
  const shown = await findPictures(spaceId, refs, asOf);
  const found = new Map(refs.map(({ sourceId, address }, at) => [`${sourceId} ${address}`, shown[at]]));
  return (sourceId, address) => toPagePicture(found.get(`${sourceId} ${address}`), address, srcOf);
}
