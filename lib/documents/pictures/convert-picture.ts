import { MB } from "../readers/limits";
import { DAMAGED, type OpenPicture, type Unusable } from "./open-picture";

/** `width` and `height` are those to show it at. */
export type Converted = {
  readonly extension: "png" | "jpeg" | "webp";
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array;
};

/** A limit on area, not on a side, so that a screenshot of a long page stays legible. */
const SHOWN_PIXELS = 6_000_000;
/** In all its frames. A longer animation is shown as its first. */
const ANIMATED_PIXELS = 50_000_000;
/** Beyond this it is a photograph, which loses nothing that shows by being compressed as one. */
const LOSSLESS_BYTES = 2 * MB;

/** The picture encoded anew, so that only its pixels are left: no place, camera, comment, thumbnail or script. */
export async function convertPicture(picture: OpenPicture): Promise<Converted | Unusable> {
  try {
    const { extension, bytes } = await encode(picture);
    const scale = Math.min(1, Math.sqrt(SHOWN_PIXELS / (picture.width * picture.height)));
    const shown = (side: number): number => Math.max(1, Math.round(side * scale));
    return { extension, bytes, width: shown(picture.width), height: shown(picture.height) };
  } catch (error) {
    return String(error).includes("timeout")
      ? { fault: "large", why: "too large: it takes too long to draw" }
      : DAMAGED;
  }
}

async function encode(picture: OpenPicture): Promise<Pick<Converted, "extension" | "bytes">> {
  const { format, width, height, pages, draw } = picture;
  if (format === "jpeg") return { extension: "jpeg", bytes: await draw(SHOWN_PIXELS).jpeg({ quality: 85 }).toBuffer() };
  const animated = pages > 1 && (format === "gif" || format === "webp") && width * height * pages <= ANIMATED_PIXELS;
  const isLossy = animated || format === "webp" || format === "heif";
  const lossless = isLossy ? null : await draw(SHOWN_PIXELS).png().toBuffer();
  if (lossless && lossless.length <= LOSSLESS_BYTES) return { extension: "png", bytes: lossless };
  const bytes = await draw(SHOWN_PIXELS, { animated }).webp({ quality: 85, effort: 1 }).toBuffer();
  return { extension: "webp", bytes };
}
