import { formatDay } from "@/lib/base/format";
import type { SettledClaim } from "@/lib/truth/load-settled";
import { type Block, type BlockKind, columnsOf, type Statement } from "../content";
import { plainStatement, speakerOf } from "./statements";

const SENTENCES_PER_PARAGRAPH = 4;
export const LEAD = "Lead";

/** Claims as they are, in source order: what a failed draft gives way to. */
export function plainBlocks(claims: readonly SettledClaim[], heading: string): Block[] {
  const blocks: Block[] = [];
  for (const [position, claim] of claims.entries()) {
    const speaker = speakerOf(claim);
    const { items, ordered, rows, cells, minuted, text, rationale } = claim.wording;
    const previous = claims[position - 1];
    const open = blocks.at(-1);
    const isSameSource = previous?.evidence[0].sourceId === claim.evidence[0].sourceId && !previous.wording.items;
    const add = (kind: BlockKind, statement: Statement, joins: boolean): void => {
      if (joins && open?.kind === kind) open.statements.push(statement);
      else blocks.push({ kind, statements: [statement] });
    };
    const statement = {
      ...plainStatement(claim),
      reason: rationale && !text.includes(rationale) ? rationale : undefined,
    };
    if (items?.length) {
      if (text !== `${heading}:`) add("paragraph", { ...statement, label: speaker }, false);
      // A row with an empty cell would slip out of its columns.
      const isTable = rows?.length === items.length && rows.every((row) => row.length === rows[0]?.length);
      blocks.push({
        kind: isTable ? "table" : ordered ? "steps" : "list",
        statements: items.map((text, at) => {
          const corrected = claim.correctedItems?.find((item) => item.at === at)?.claim;
          return {
            text,
            claimIds: corrected ? [corrected.id, claim.id] : [claim.id],
            cells: isTable ? rows[at] : undefined,
            note: corrected && `Corrected on ${formatDay(corrected.validFrom)}`,
          };
        }),
      });
    } else if (cells) {
      add("table", { ...statement, cells }, columnsOf(open?.statements[0]?.cells) === columnsOf(cells));
    } else if (minuted && heading !== LEAD) {
      // Remarks from minutes do not run on as prose does.
      add("list", { ...statement, label: speaker }, !previous?.wording.items);
    } else {
      const joins =
        isSameSource && speakerOf(previous) === speaker && (open?.statements.length ?? 0) < SENTENCES_PER_PARAGRAPH;
      // At the head of a page, one day's remark must not pass for the state of things.
      const note = minuted && !claim.slot ? formatDay(claim.validFrom) : undefined;
      add("paragraph", { ...statement, label: joins && open?.kind === "paragraph" ? undefined : speaker, note }, joins);
    }
  }
  return blocks;
}
