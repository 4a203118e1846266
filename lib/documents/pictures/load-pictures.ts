import type { Grant } from "@/lib/access/authorize";
import { inGroupsOf, unique } from "@/lib/base/collections";
import { AppError } from "@/lib/base/errors";
import { db } from "@/lib/platform/db";

export type PictureBytes = {
  readonly fileName: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
};

const AT_ONCE = 8;

/** Those that still exist, each once, with only a few in memory at a time. The caller has checked that they may be shown. */
export async function* loadPictures(spaceId: string, ids: Iterable<string>): AsyncGenerator<PictureBytes> {
  for (const group of inGroupsOf(AT_ONCE, unique(ids))) {
    const rows = await db().picture.findMany({ where: { spaceId, id: { in: group } }, orderBy: { id: "asc" } });
    for (const { id, extension, bytes } of rows) {
      if (bytes) yield { fileName: `${id}.${extension}`, mediaType: `image/${extension}`, bytes };
    }
  }
}

export async function loadPicture(spaceId: string, id: string): Promise<PictureBytes> {
  for await (const picture of loadPictures(spaceId, [id])) return picture;
  throw new AppError("not_found", "There is no such picture.");
}

/** Like its text, a withdrawn source's pictures can still be seen by members. */
export function getPicture({ spaceId }: Grant<"read">, id: string): Promise<PictureBytes> {
  return loadPicture(spaceId, id);
}
