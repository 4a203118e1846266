import { addressOf } from "@/lib/base/addresses";
import { findPictures } from "@/lib/documents/pictures/find-pictures";
import { type Content, picturesOf, statementsOf } from "../content";
import { findPagePictures, type PictureFinder } from "../read/find-page-pictures";
import { findSharedContent } from "./shared-content";
import type { Offer, SharedPage } from "./shared-pages";

/** A link that is yet to be made has no address, so its preview takes the pictures from a member's. */
export function findSharedPictures(offer: Offer, { slug }: SharedPage, content: Content): Promise<PictureFinder> {
  const { spaceId, articleId, path } = offer;
  const srcOf = (id: string): string =>
    path ? addressOf.sharedPicture(path, id, articleId ? undefined : slug) : addressOf.picture(spaceId, id);
  return findPagePictures(spaceId, content, srcOf, offer.frozenAt);
}

/** Decided from the text that a guest gets, so whatever takes a passage from them takes its pictures too. */
export async function showsPicture(offer: Offer, page: SharedPage, id: string): Promise<boolean> {
  const shown = await findSharedContent(offer, page);
  const refs = (shown ? statementsOf(shown.content) : []).flatMap((statement) =>
    picturesOf(statement).map((address) => ({ sourceId: statement.from?.sourceId ?? "", address })),
  );
  const pictures = await findPictures(offer.spaceId, refs, offer.frozenAt);
  return pictures.some((picture) => "id" in picture && picture.id === id);
}
