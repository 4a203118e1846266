import { abridge } from "@/lib/base/format";
import { type Content, type Statement, statementsOf } from "../content";

const MAX_LENGTH = 200;
/** In characters. A shorter line, such as a byline or a date, says nothing of its document. */
const MIN_OPENING = 40;

/** A page's line in the index: the one that a model wrote, else what the page gathers, else its first current sentence. */
export function summarise({ sections, about, quotes }: Content): string {
  const [lead] = sections;
  if (lead?.indexLine && !lead.edit) return lead.indexLine;
  const current = sections.filter(({ edit }) => edit?.kind !== "note" && !(edit?.kind === "rewrite" && edit.changed));
  const blocks = current.flatMap((section) => section.blocks);
  const holds = ({ superseded, aside }: Statement): boolean => !superseded && !aside;
  if (about && lead?.key !== "lead" && lead?.edit?.kind !== "rewrite") {
    const decision = statementsOf({ sections: current.filter(({ key }) => key === "decisions") }).find(holds);
    return abridge(decision ? `${about.text} ${decision.text}` : about.text, MAX_LENGTH);
  }
  const prose = blocks
    .filter(({ kind }) => quotes && (kind === "paragraph" || kind === "rewrite"))
    .flatMap(({ statements }) => statements);
  const opening = prose.slice(0, 8).find((one) => holds(one) && (!one.layout || one.text.length >= MIN_OPENING));
  if (opening) return abridge(opening.text, MAX_LENGTH);
  for (const { kind, statements } of blocks.filter((block) => block.kind !== "code" && block.kind !== "picture")) {
    const held = statements.filter(holds);
    if (kind === "dispute") return abridge(`Sources disagree: ${held.map(({ text }) => text).join(" / ")}`, MAX_LENGTH);
    const { text, label } = held[0] ?? {};
    if (text) return abridge(kind === "facts" && !/ /.test(text) ? `${label}: ${text}` : text, MAX_LENGTH);
  }
  return statementsOf({ sections })[0]?.superseded ? "Everything on this page has been superseded." : "";
}

/** Higher the more sources a page cites, and the later the last of them: three times the sources are worth about a year. */
export function rankOf({ citations }: Content): number {
  const all = Object.values(citations).flat();
  const latest = all.reduce((most, { date }) => Math.max(most, Date.parse(date ?? "") || 0), 0);
  return Math.log(1 + new Set(all.map(({ sourceId }) => sourceId)).size) + latest / (365 * 86_400_000);
}
