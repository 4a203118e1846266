import { bytesIn, findParam, type Group, listGroups, listWords } from "./parse-rtf";

/** In twentieths of a point. A thinner picture is a spacer or a line. */
const THINNEST = 60;

/** A picture's bytes, or null if it is a spacer or cropped away. */
export function readPicture(picture: Group): Uint8Array | null {
  const number = (word: string, usual: number): number => findParam(picture, word) ?? usual;
  const width =
    ((number("picwgoal", 0) || Infinity) - number("piccropl", 0) - number("piccropr", 0)) * number("picscalex", 100);
  const height =
    ((number("pichgoal", 0) || Infinity) - number("piccropt", 0) - number("piccropb", 0)) * number("picscaley", 100);
  if (Math.min(width, height) / 100 < THINNEST) return null;
  const binary = listWords(picture).find(({ word }) => word === "bin")?.binary;
  return binary ? Buffer.from(binary, "latin1") : Buffer.from(bytesIn(picture).replace(/\s/g, ""), "hex");
}

/** The values of a shape's properties, by name. */
export function readShapeProperties(parts: readonly Group[]): Map<string, Group | undefined> {
  const pairs = parts.filter(({ name }) => name === "sp").map(listGroups);
  return new Map(pairs.map(([name, value]) => [bytesIn(name).trim(), value]));
}
