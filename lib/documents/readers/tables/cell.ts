import type { Rich } from "../../markdown/rich";

/** A cell as its file has it. A row lists only the cells that begin in it, as in HTML. */
export type Cell = {
  readonly text: Rich;
  /** How many columns and rows it spans, where that is more than one. */
  readonly across?: number;
  readonly down?: number;
  /** The file marks it as a heading of its column or row. */
  readonly isHeader?: boolean;
};
