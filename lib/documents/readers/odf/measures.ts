import type { Crop } from "../../pictures/open-picture";
import { bufferOf } from "../decode-text";
import type { Size } from "../slides/is-off-slide";
import { findSetting, type Style } from "./styles";

/** `size` is that which the picture itself declares, in points. It is known only where it may be needed. */
export type StoredPicture = { readonly bytes: Uint8Array; readonly size?: Size };

const POINTS_IN: Record<string, number> = { cm: 72 / 2.54, mm: 72 / 25.4, in: 72, pt: 1, pc: 12, px: 0.75 };
/** Pixels to the inch, for a picture that does not say. */
const SCREEN_DENSITY = 96;

/** Not a number where there is no length. */
export function toPoints(length: string | undefined): number {
  return Number.parseFloat(length ?? "") * (POINTS_IN[length?.slice(-2) ?? ""] ?? 1);
}

/** None for a picture that cannot be decoded, which is then not shown either. */
export async function measurePicture(bytes: Uint8Array): Promise<Size | undefined> {
  const { default: sharp } = await import("sharp");
  const header = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => undefined);
  if (!header) return undefined;
  // sharp gives a density even where the file has none. A JFIF header has its unit in the fourteenth byte.
  const { format, resolutionUnit, autoOrient } = header;
  const declares =
    format === "png" ? bufferOf(bytes).includes("pHYs") : resolutionUnit || (format === "jpeg" && bytes[13]);
  const scale = 72 / ((declares && header.density) || SCREEN_DENSITY);
  return { width: autoOrient.width * scale, height: autoOrient.height * scale };
}

/** A frame's style gives the lengths that it cuts off the picture, clockwise from the top. */
export function findCrop(frameStyle: Style, { size }: StoredPicture): Crop | undefined {
  const lengths = findSetting(frameStyle, "clip", "graphic-properties")?.match(/auto|-?[\d.]+[a-z]*/g);
  if (!lengths || !size) return undefined;
  const [top = 0, right = 0, bottom = 0, left = 0] = lengths.map((length) => toPoints(length) || 0);
  return { top: top / size.height, right: right / size.width, bottom: bottom / size.height, left: left / size.width };
}
