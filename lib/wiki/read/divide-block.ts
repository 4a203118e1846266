import { splitWhere } from "@/lib/base/collections";
import { clip, divideText, weigh } from "@/lib/base/fit-page";
import type { Layout } from "@/lib/claims/wording";
import type { Inset, Unsaid } from "@/lib/documents/paragraph";
import type { Block, Statement } from "../content";
import { weighInsets, weighUnsaid } from "./weigh-insets";

/** In bytes: the most that one statement's words may add to a page. */
const STATEMENT_ROOM = 24_000;
const MAX_COLUMNS = 25;
/** Past these, a statement's other claims are cited only under Facts and timeline, and its other links are text. */
const MAX_CLAIMS = 8;
const MAX_LINKS = 30;
const MAX_ADDRESS = 2000;
/** Past these, what a source shows beside a statement is only in the source. */
const MAX_INSETS = 30;
const INSET_ROOM = 3000;

/** A block as blocks whose every statement is small enough for a page. Nearly all are so already. */
export function divideBlock(block: Block): Block[] {
  return divideColumns(block).map(({ kind, statements }) => ({
    kind,
    statements: statements.flatMap(divideStatement).map(limitStatement),
  }));
}

/** A wide table becomes several, each with the first column, which says what a row is. */
function divideColumns(block: Block): Block[] {
  const width = block.statements.reduce((most, { cells = [] }) => Math.max(most, cells.length), 0);
  if (width <= MAX_COLUMNS) return [block];
  const step = MAX_COLUMNS - 1;
  return Array.from({ length: Math.ceil((width - 1) / step) }, (_, band) => ({
    ...block,
    statements: block.statements.map((row) => ({
      ...row,
      layout: row.layout && { ...row.layout, insets: band === 0 ? row.layout.insets : undefined, unsaid: undefined },
      cells: row.cells && [
        ...row.cells.slice(0, 1).map(([column, key]): [string, string] => [column, band > 0 ? clip(key, 200) : key]),
        ...row.cells.slice(1 + band * step, 1 + (band + 1) * step),
      ],
    })),
  }));
}

function divideStatement(statement: Statement): Statement[] {
  const { text, cells, label, reason, note, layout } = statement;
  const pieces = cells
    ? divideCells(cells).map((row) => ({ cells: row, text: clip(text, 400) }))
    : divideText(text, STATEMENT_ROOM).map((stretch) => ({ text: stretch }));
  return pieces.map((piece, at) => ({
    ...statement,
    ...piece,
    label: at === 0 ? label : undefined,
    layout: at === 0 || !layout ? layout : { ...layout, opens: undefined, insets: undefined, unsaid: undefined },
    ...(at === pieces.length - 1 ? { reason, note } : { reason: undefined, note: undefined }),
  }));
}

/** What is too long for one row goes on in the next, under the same column. */
function divideCells(cells: [string, string][]): [string, string][][] {
  if (weigh(...cells.map(([, value]) => value)) <= STATEMENT_ROOM) return [cells];
  const long = cells.filter(([, value]) => weigh(value) > STATEMENT_ROOM / cells.length);
  const stretches = cells.map(([, value]) => divideText(value, STATEMENT_ROOM / long.length));
  return Array.from({ length: Math.max(...stretches.map(({ length }) => length)) }, (_, row) =>
    cells.map(([column], at) => [column, stretches[at]?.[row] ?? ""]),
  );
}

function limitStatement(statement: Statement): Statement {
  const { text, cells, claimIds, links, label, reason, layout } = statement;
  const words = links && (cells?.map(([, value]) => value).join("\n") ?? text);
  return {
    ...statement,
    label: label && clip(label, 2000),
    reason: reason && clip(reason, STATEMENT_ROOM),
    layout: layout && (layout.insets || layout.unsaid) ? limitLayout(layout) : layout,
    claimIds: claimIds.slice(0, MAX_CLAIMS),
    links: links
      ?.filter((link) => (link.href ?? "").length <= MAX_ADDRESS && words?.includes(link.text))
      .slice(0, MAX_LINKS),
  };
}

function limitLayout(layout: Layout): Layout {
  const limit = (insets?: Inset[]): Inset[] | undefined =>
    insets?.slice(0, MAX_INSETS).map((inset) => ({ ...inset, text: clip(inset.text, INSET_ROOM) }));
  const [insets = [], unsaid = []] = [
    limit(layout.insets),
    layout.unsaid?.map((line) => ({ ...line, insets: limit(line.insets) })),
  ];
  let room = 2 * STATEMENT_ROOM;
  const fits = (line: Inset | Unsaid): boolean => {
    room -= "at" in line ? weighInsets([line]) : weighUnsaid(line);
    return room >= 0;
  };
  return { ...layout, insets: insets.filter(fits), unsaid: unsaid.filter(fits) };
}

/** Each statement with what has been said of it since, which must stay on its page. */
export function withAsides(statements: readonly Statement[]): [Statement, ...Statement[]][] {
  return splitWhere(statements, ({ aside }) => !aside);
}
