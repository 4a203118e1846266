import { crc32 } from "node:zlib";
import sharp from "sharp";

/** One colour all over, to be encoded as the test wants: `paint().jpeg().toBuffer()`. */
export const paint = (width = 40, height = 30, background = "teal") =>
  sharp({ create: { width, height, channels: 3, background } });

/** A PNG file. Tests tell pictures apart by their widths. */
export const makePicture = (width = 40, height = 30) => paint(width, height).png({ compressionLevel: 0 }).toBuffer();

export const makeSvg = (inside: string, width = 200, height = 100) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${inside}</svg>`);

/** A small PNG file whose header gives this size. */
export async function makeHugePicture(side: number) {
  const png = await makePicture();
  png.writeUInt32BE(side, 16);
  png.writeUInt32BE(side, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

/** The header of a Windows metafile. */
export const EMF = Buffer.concat([Buffer.from([1, 0, 0, 0]), Buffer.alloc(36), Buffer.from(" EMF"), Buffer.alloc(44)]);
