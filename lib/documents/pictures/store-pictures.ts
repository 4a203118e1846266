import { hashId } from "@/lib/base/ids";
import type { Tx } from "@/lib/platform/db";
import { insertRows } from "@/lib/platform/insert-rows";
import type { RenderedFile } from "../rendered";
import { setAsideShownBy } from "./illustrations";
import { keysOf } from "./match-picture-file";

/** Those of earlier revisions stay, since earlier versions of pages show them. */
export async function storePictures(
  tx: Tx,
  spaceId: string,
  sourceId: string,
  { pictures, pictureLinks }: RenderedFile,
  isFirst: boolean,
): Promise<void> {
  for (const picture of pictures) {
    const key = { spaceId, id: hashId(sourceId, picture.hash) };
    const { hash } = picture;
    const data =
      "fault" in picture ? { hash, fault: picture.fault } : { ...picture, bytes: Buffer.from(picture.bytes) };
    await tx.picture.upsert({
      where: { spaceId_id: key },
      create: { ...key, sourceId, ...data },
      update: "fault" in data ? {} : { ...data, fault: null },
      select: { id: true },
    });
  }
  if (!isFirst) await tx.pictureLink.deleteMany({ where: { spaceId, sourceId } });
  const links = pictureLinks.flatMap((address) => keysOf(address).map((key) => ({ spaceId, sourceId, key, address })));
  await insertRows(tx, "PictureLink", links);
  await setAsideShownBy(tx, spaceId, links);
}
