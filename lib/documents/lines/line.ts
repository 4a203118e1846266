import type { Flat } from "../markdown/flatten";
import type { Span } from "../markdown/inlines";
import type { Figure, Inset, Paragraph, Unsaid } from "../paragraph";
import type { RowLine } from "./list-table-rows";

export type Place = Pick<
  Paragraph,
  "depth" | "ordered" | "number" | "closed" | "struck" | "link" | "quoted" | "continued"
>;

export type TextLine = {
  readonly kind: "text";
  readonly flat: Flat;
  readonly from: number;
  readonly to: number;
  readonly place: Place;
  readonly insets?: Inset[];
};

/** A text in reading order. A `maybe` heading is a bold line, which may instead name who speaks next. */
export type Line =
  | (Span & { readonly kind: "heading"; readonly rank: number; readonly text: string; readonly maybe?: boolean })
  | { readonly kind: "end"; readonly rank: number }
  | (Omit<Figure, "quote" | "headings"> & { readonly kind: "figure" })
  | (Unsaid & { readonly kind: "unsaid" })
  | RowLine
  | TextLine;
