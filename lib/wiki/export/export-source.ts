import type { Grant } from "@/lib/access/authorize";
import { EXPORT_MARK } from "@/lib/documents/generated";
import { disarm } from "@/lib/documents/markdown/disarm";
import { listPictures } from "@/lib/documents/markdown/list-pictures";
import { writeInline } from "@/lib/documents/markdown/write";
import { findSourcePictures } from "@/lib/documents/pictures/find-pictures";

export const picturePath = ({ fileName }: { readonly fileName: string }): string => `pictures/${fileName}`;

/** A source's text for the export's folder, with the pictures that it then needs beside it. */
export async function exportSource(
  { spaceId }: Grant<"read">,
  sourceId: string,
  source: string,
): Promise<{ text: string; pictureIds: string[] }> {
  const uses = listPictures(source);
  const shown = await findSourcePictures(
    spaceId,
    sourceId,
    uses.map(({ address }) => address),
  );
  const kept = new Map<string, string>();
  let [text, from] = ["", 0];
  for (const { start, end, alt, address: written } of uses) {
    const picture = shown.get(written);
    if (!picture || !("id" in picture)) continue;
    const address = `../${picturePath(picture)}`;
    kept.set(address, picture.id);
    text += source.slice(from, start) + writeInline([{ text: alt, picture: address }]).replaceAll("|", "\\|");
    from = end;
  }
  const safe = disarm((text + source.slice(from)).trimEnd(), new Set(kept.keys()));
  return { text: `${safe}\n\n${EXPORT_MARK}\n`, pictureIds: [...kept.values()] };
}
