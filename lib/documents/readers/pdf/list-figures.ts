import type { PDFDocumentProxy } from "pdfjs-dist";
import type { KeepPicture } from "../draft";
import { cutOut } from "./cut-out";
import { dropRecurring } from "./find-pictures";
import type { Figure } from "./list-pieces";
import type { Page } from "./read-pages";

const MOST_ON_PAGE = 50;

/** Each page's pictures and charts, and the numbers of the pages of which some were not drawn. */
export async function listFigures(
  document: PDFDocumentProxy,
  pages: readonly Page[],
  keepPicture: KeepPicture,
  deadline: number,
): Promise<{ figures: Figure[][]; unpictured: Set<number> }> {
  const kept = dropRecurring(pages.map(({ pictures }) => pictures));
  const figures: Figure[][] = [];
  const unpictured = new Set<number>();
  for (const [index, { number, turn, charts }] of pages.entries()) {
    const spots = [...(kept[index] ?? []), ...charts.map(({ box }) => ({ box, description: "Chart" }))];
    const boxes = spots.slice(0, MOST_ON_PAGE).map(({ box }) => box);
    const files =
      spots.length > 0 && Date.now() < deadline ? await cutOut(document, number, turn, boxes).catch(() => []) : [];
    if (files.length < spots.length) unpictured.add(number);
    const pictures = spots.flatMap(({ box, description }, at): Figure[] => {
      const file = files[at];
      return file ? [{ kind: "figure", box, rich: [{ text: description, picture: keepPicture(file) }] }] : [];
    });
    const labels = charts.map(({ box, labels }): Figure => {
      return { kind: "figure", box, rich: [{ text: labels.map(({ text }) => text).join(" · ") }] };
    });
    figures.push([...pictures, ...labels]);
  }
  return { figures, unpictured };
}
