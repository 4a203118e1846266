import type { Crop } from "../../pictures/open-picture";
import { bytesIn, findParam, type Group, listGroups, listWords } from "./parse-rtf";

/** In twentieths of a point. A thinner picture is a spacer or a line. */
const THINNEST = 60;

/** Null for a picture that is a spacer or cropped away. */
export function readPicture(picture: Group): { bytes: Uint8Array; crop: Crop } | null {
  const [width, left, right] = measure(picture, "picwgoal", "picscalex", ["piccropl", "piccropr"]);
  const [height, top, bottom] = measure(picture, "pichgoal", "picscaley", ["piccropt", "piccropb"]);
  if (Math.min(width, height) < THINNEST) return null;
  const binary = listWords(picture).find(({ word }) => word === "bin")?.binary;
  const bytes = binary ? Buffer.from(binary, "latin1") : Buffer.from(bytesIn(picture).replace(/\s/g, ""), "hex");
  return { bytes, crop: { left, top, right, bottom } };
}

/** How long a side is shown, and the shares that are cut off at its ends. */
function measure(picture: Group, size: string, scale: string, crops: readonly string[]): [number, number, number] {
  const whole = findParam(picture, size) || Infinity;
  const [first = 0, last = 0] = crops.map((crop) => Math.max(0, findParam(picture, crop) ?? 0));
  return [((whole - first - last) * (findParam(picture, scale) || 100)) / 100, first / whole, last / whole];
}

/** The values of a shape's properties, by name. */
export function readShapeProperties(parts: readonly Group[]): Map<string, Group | undefined> {
  const pairs = parts.filter(({ name }) => name === "sp").map(listGroups);
  return new Map(pairs.map(([name, value]) => [bytesIn(name).trim(), value]));
}
