import { writeLines } from "../../markdown/write";
import { withBold } from "./fill-rows";
import { isLone, type Line } from "./line";
import { splitBeside } from "./split-beside";
import { type Section, splitStacked } from "./split-stacked";
import { type Setting, writeRow, writeSection } from "./write-section";

/** How often a part of a grid is cut again. */
const MOST_CUTS = 3;

/** All the tables in a grid of cells, and the text between them. */
export function writeGrid(lines: readonly Line[], setting: Setting): string {
  const sections = listSections(lines, MOST_CUTS);
  const tables = sections.filter(({ body }) => body.length > 0);
  // A bold line heads all that follows it, so a title may be one only where the next table has its own.
  const isHeaded = setting.isSheet && tables.length > 1 && tables.every(({ titles }) => titles.some(isBoldTitle));
  return sections
    .flatMap((section) => [
      ...section.titles.flatMap((line) =>
        isLone(line) && tables.length > 0
          ? writeLines(withBold(line.cells[0].text, isHeaded && section.body.length > 0 && isBoldTitle(line)))
          : writeRow(line, setting),
      ),
      ...writeSection(section, setting),
    ])
    .filter(Boolean)
    .join("\n\n");
}

const isBoldTitle = (line: Line): boolean => isLone(line) && line.cells[0].look.startsWith("bold");

function listSections(lines: readonly Line[], cuts: number): Section[] {
  return splitBeside(lines).flatMap((block) => {
    const sections = splitStacked(block);
    if (sections.length === 1 || cuts === 0) return sections;
    // A wide table can close the empty column between two narrow ones above it.
    return sections.flatMap((section) => {
      const beside = splitBeside([...section.titles, ...section.header, ...section.body]);
      return beside.length > 1 ? beside.flatMap((part) => listSections(part, cuts - 1)) : [section];
    });
  });
}
