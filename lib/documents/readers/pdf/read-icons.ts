import { type Drawing, type Glyph, type Image, isSpace, makeGlyph } from "./drawing";
import { type Describe, SMALLEST } from "./find-pictures";
import { heightOf, holds, middleOf, widthOf } from "./geometry";
import { type BoxIndex, gatherTouching } from "./index-boxes";

/** In points. */
const SPECK = 6;
const LONGEST_NAME = 40;

/**
 * Small pictures in a line of text, such as a status in a table's row. Gives those that the file names as glyphs, and
 * counts the others.
 */
export async function readIcons(
  { page, images }: Drawing,
  findGlyphs: BoxIndex<Glyph>,
  describe: Describe,
): Promise<{ icons: Glyph[]; unnamed: number }> {
  const isIcon = ({ box }: Image): boolean =>
    [widthOf(box), heightOf(box)].every((side) => side > SPECK && side < SMALLEST);
  const icons: Glyph[] = [];
  let unnamed = 0;
  for (const [image, other] of gatherTouching(images.filter(isIcon), page, 0)) {
    if (!image || other) continue;
    const { box, order } = image;
    const { y } = middleOf(box);
    const row = findGlyphs({ ...page, top: y, bottom: box.bottom }).filter((glyph) => !isSpace(glyph));
    // An emoji may be a picture with its character over it.
    if (!row[0] || row.some((glyph) => holds(box, middleOf(glyph.box)))) continue;
    const name = (await describe(image)).trim();
    if (name && name.length <= LONGEST_NAME) icons.push({ ...makeGlyph(name, box, row[0]), order });
    else unnamed++;
  }
  return { icons, unnamed };
}
