import { groupBy, unique } from "@/lib/base/collections";
import { countOf } from "@/lib/base/format";
import { sha256 } from "@/lib/base/ids";
import { KEPT_PICTURE } from "@/lib/base/pictures";
import { MB } from "../readers/limits";
import type { Converted } from "./convert-picture";
import type { Crop, Unusable } from "./open-picture";

export type KeptPicture = { readonly hash: string } & (Converted | Unusable);

/** `listShown` gives those that were handed to `keep` and that a text shows, ready for a browser. */
export type PictureKeeper = {
  readonly keep: (bytes: Uint8Array, crop?: Crop) => string;
  readonly listShown: (text: string) => Promise<KeptPicture[]>;
};

type Given = { readonly bytes: Uint8Array; readonly crop?: Crop };

/** For all the pictures of one file. Stated in docs/pictures.md. */
const FILE_LIMITS = { pictures: 1000, bytes: 100 * MB, seconds: 60 } as const;
const OVER_FILE_LIMITS: Unusable = {
  fault: "large",
  why: `beyond what one file may have: ${countOf(FILE_LIMITS.pictures, "picture")}, ${FILE_LIMITS.bytes / MB} MB of them, and ${FILE_LIMITS.seconds} s to convert them`,
};
const ADDRESS = new RegExp(`(?<=${KEPT_PICTURE})[0-9a-f]{64}`, "g");
const MOST_NAMED = 5;

export function newPictureKeeper(): PictureKeeper {
  const given = new Map<string, Given>();
  return {
    keep: (bytes, crop) => {
      const cuts = crop ? [crop.left, crop.top, crop.right, crop.bottom] : [];
      const isCropped = cuts.some((share) => share > 0);
      const hash = isCropped ? sha256(`${sha256(bytes)} ${cuts}`) : sha256(bytes);
      given.set(hash, { bytes, crop: isCropped ? crop : undefined });
      return KEPT_PICTURE + hash;
    },
    listShown: (text) => convertAll(unique(text.match(ADDRESS) ?? []), given),
  };
}

async function convertAll(hashes: string[], given: ReadonlyMap<string, Given>): Promise<KeptPicture[]> {
  if (given.size === 0) return [];
  // Most files have no picture, and need not load the library.
  const [{ openPicture }, { convertPicture }] = await Promise.all([
    import("./open-picture"),
    import("./convert-picture"),
  ]);
  const deadline = Date.now() + FILE_LIMITS.seconds * 1000;
  const kept: KeptPicture[] = [];
  let size = 0;
  for (const hash of hashes) {
    const { bytes, crop } = given.get(hash) ?? {};
    if (!bytes) continue;
    const hasRoom = kept.length < FILE_LIMITS.pictures && size < FILE_LIMITS.bytes && Date.now() < deadline;
    const opened = hasRoom ? await openPicture(bytes, crop) : OVER_FILE_LIMITS;
    const picture = "fault" in opened ? opened : await convertPicture(opened);
    size += "bytes" in picture ? picture.bytes.length : 0;
    kept.push({ hash, ...picture });
  }
  return kept;
}

/** Only a limit makes a file partly read, or every letterhead in an old format would. */
export function describeKept(pictures: readonly KeptPicture[]): { unread: string[]; warnings: string[] } {
  const unusable = pictures.filter((picture) => "fault" in picture);
  const describe = (some: readonly Unusable[]): string[] =>
    [...groupBy(some, ({ why }) => why)]
      .slice(0, MOST_NAMED)
      .map(
        ([why, { length }]) =>
          `${countOf(length, "picture is", "pictures are")} not shown, since ${length > 1 ? "each" : "it"} is ${why}.`,
      );
  const shown = pictures.length - unusable.length;
  return {
    unread: describe(unusable.filter(({ fault }) => fault === "large")),
    warnings: [
      ...(shown > 0 ? [`The file has ${countOf(shown, "picture")}. Text inside pictures is not read.`] : []),
      ...describe(unusable.filter(({ fault }) => fault !== "large")),
    ],
  };
}
