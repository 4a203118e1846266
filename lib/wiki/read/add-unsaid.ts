import { splitWhere } from "@/lib/base/collections";
import type { Unsaid } from "@/lib/documents/paragraph";
import { type Block, type BlockKind, columnsOf, kindOfLine, type Statement } from "../content";
import { withAsides } from "./divide-block";

/**
 * A block with the lines that its source shows beside its statements and does not assert, such as struck ones.
 * They have no claims. One of another kind, or a paragraph, makes a block of its own.
 */
export function addUnsaid({ kind, statements }: Block): Block[] {
  if (!statements.some(({ layout }) => layout?.unsaid)) return [{ kind, statements }];
  const lines = withAsides(statements).flatMap((own) => {
    const [{ layout, from }] = own;
    const place = (follows: boolean): Placed[] =>
      (layout?.unsaid ?? []).filter((one) => Boolean(one.follows) === follows).map((one) => toPlaced(one, from));
    return [...place(false), { kind, statements: own, isUnsaid: false }, ...place(true)];
  });
  return splitWhere(
    lines,
    (line, before) =>
      line.kind !== before.kind ||
      columnsOf(line.statements[0]?.cells) !== columnsOf(before.statements[0]?.cells) ||
      (line.kind === "paragraph" && (line.isUnsaid || before.isUnsaid)),
  ).map((some) => ({ kind: some[0]?.kind ?? kind, statements: some.flatMap((line) => line.statements) }));
}

type Placed = { readonly kind: BlockKind; readonly statements: Statement[]; readonly isUnsaid: boolean };

function toPlaced({ text, cells, depth, number, insets }: Unsaid, from: Statement["from"]): Placed {
  const layout = { opens: "block" as const, depth, number, insets };
  return {
    kind: kindOfLine({ cells, depth }),
    statements: [{ text, claimIds: [], from, cells, layout }],
    isUnsaid: true,
  };
}
