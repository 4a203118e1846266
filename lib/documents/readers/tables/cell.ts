import type { Rich } from "../../markdown/rich";

/** A cell as its file has it. A row lists only the cells that begin in it, as in HTML. */
export type Cell = {
  readonly text: Rich;
  /** How many columns and rows it spans, where that is more than one. */
  readonly across?: number;
  readonly down?: number;
  /** The file marks it as a heading of its column or row. */
  readonly isHeader?: boolean;
  /** The whole cell is set in bold. Runs that are all bold say the same. */
  readonly isBold?: boolean;
  /** Any name for its background colour, where it has one. */
  readonly fill?: string;
};
