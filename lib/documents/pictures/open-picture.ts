import sharp, { type Metadata, type Region, type Sharp } from "sharp";
import { bufferOf } from "../readers/decode-text";
import { MB } from "../readers/limits";
import { drawLabels } from "./draw-labels";

/** Stated in docs/pictures.md. */
export const PICTURE_LIMITS = { bytes: 30 * MB, pixels: 100_000_000, seconds: 30 } as const;

/** `why` follows the words "it is". */
export type Unusable = { readonly fault: "large" | "format" | "damaged"; readonly why: string };

/** The share of a picture that a document cuts off at each side. */
export type Crop = Readonly<Record<"left" | "top" | "right" | "bottom", number>>;

/** A picture that is within the limits, and has not been decoded yet. Its size is as a person sees it. */
export type OpenPicture = {
  readonly format: Metadata["format"];
  readonly width: number;
  readonly height: number;
  /** Of an animation or a TIFF file. */
  readonly pages: number;
  /** Upright, and with at most this many pixels. */
  readonly draw: (pixels: number, options?: { animated?: boolean; enlarge?: number }) => Sharp;
};

export const DAMAGED: Unusable = { fault: "damaged", why: "damaged, or not a picture" };

/** What documents and phones hold that sharp cannot decode, by its first bytes. */
const UNDECODABLE: readonly [name: string, start: RegExp][] = [
  ["EMF", /^.{40} EMF/s],
  ["WMF", /^(?:\xd7\xcd\xc6\x9a|[^ -~]\0\t\0)/],
  ["BMP", /^BM.{4}\0{4}/s],
  ["HEIC", /^.{4}ftyphe[iv]/s],
  ["JPEG 2000", /^.{4}jP {2}/s],
  ["JPEG XR", /^II\xbc/],
  ["StarView metafile", /^VCLMTF/],
  ["EPS", /^(?:%!PS|\xc5\xd0\xd3\xc6)/],
  ["PDF", /^%PDF/],
  // Office packs metafiles so. It may be an SVG too, whose size nothing would limit.
  ["gzip", /^[^ -~]\x8b/],
];
/** WebP allows no longer side. */
const LONGEST_SIDE = 16_000;
const SVG_DENSITY = 72;

// The cache would keep erased pictures in memory.
sharp.cache(false);

/** Reads only the header, so that a small file which would unpack to gigabytes is refused at once. */
export async function openPicture(given: Uint8Array, crop?: Crop): Promise<OpenPicture | Unusable> {
  if (given.length > PICTURE_LIMITS.bytes)
    return { fault: "large", why: `too large: the limit for a picture is ${PICTURE_LIMITS.bytes / MB} MB` };
  const head = bufferOf(given).toString("latin1", 0, 64);
  const [undecodable] = UNDECODABLE.find(([, start]) => start.test(head)) ?? [];
  if (undecodable) return { fault: "format", why: `in the ${undecodable} format, which Ibid cannot convert` };
  const header = await readHeader(given);
  if (!header) return DAMAGED;

  const { format, pages = 1 } = header;
  const { width, height } = header.autoOrient;
  const isVector = format === "svg";
  if (!isVector && width * height > PICTURE_LIMITS.pixels) {
    const size = `${width.toLocaleString("en")} by ${height.toLocaleString("en")} pixels`;
    return { fault: "large", why: `too large: ${size}, and the limit is ${PICTURE_LIMITS.pixels / 1e6} million` };
  }
  // Given bytes and no path, the SVG renderer loads no file or address, and it has no script engine.
  const bytes = isVector ? drawLabels(given) : given;
  const draw: OpenPicture["draw"] = (pixels, { animated = false, enlarge = isVector ? 2 : 1 } = {}) => {
    const scale = Math.min(enlarge, Math.sqrt(pixels / (width * height)), LONGEST_SIDE / Math.max(width, height));
    const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
    const density = isVector ? Math.max(1, SVG_DENSITY * scale) : undefined;
    const whole = sharp(bytes, {
      animated,
      density,
      autoOrient: true,
      failOn: "error",
      limitInputPixels: PICTURE_LIMITS.pixels,
    })
      .timeout({ seconds: PICTURE_LIMITS.seconds })
      .resize(scaled(width), scaled(height), { fit: "fill" });
    return crop ? whole.extract(findShown(scaled(width), scaled(height), crop)) : whole;
  };
  const shown = crop ? findShown(width, height, crop) : { width, height };
  return { format, width: shown.width, height: shown.height, pages, draw };
}

/** A negative share adds a margin, and cuts nothing. */
function findShown(width: number, height: number, crop: Crop): Region {
  const cut = (side: number, share: number): number => Math.min(side - 1, Math.max(0, Math.round(side * share) || 0));
  const [left, top] = [cut(width, crop.left), cut(height, crop.top)];
  return {
    left,
    top,
    width: Math.max(1, width - left - cut(width, crop.right)),
    height: Math.max(1, height - top - cut(height, crop.bottom)),
  };
}

async function readHeader(bytes: Uint8Array): Promise<Metadata | null> {
  try {
    return await sharp(bytes, { limitInputPixels: false }).metadata();
  } catch {
    return null;
  }
}
