import { type Content, type Statement, statementsOf } from "../content";

/** A version without what it took from these sources. A claim has its words from its first citation. */
export function scrubContent(content: Content, sourceIds: ReadonlySet<string>): Content {
  const isTainted = ({ claimIds }: Statement): boolean =>
    claimIds.some((id) => sourceIds.has(content.citations[id]?.[0]?.sourceId ?? ""));
  const sections = content.sections
    // A model may have carried a word from one claim into its sentence about another.
    .filter((section) => !(section.drafted && statementsOf({ sections: [section] }).some(isTainted)))
    .map((section) => ({
      ...section,
      blocks: section.blocks
        .map((block) => ({ ...block, statements: block.statements.filter((statement) => !isTainted(statement)) }))
        .filter(({ statements }) => statements.length > 0),
    }))
    .filter(({ blocks }) => blocks.length > 0);
  const cited = new Set(statementsOf({ sections }).flatMap(({ claimIds }) => claimIds));
  const citations = Object.entries(content.citations)
    .filter(([claimId]) => cited.has(claimId))
    .map(([claimId, all]) => [claimId, all.filter(({ sourceId }) => !sourceIds.has(sourceId))]);
  return {
    ...content,
    sections,
    citations: Object.fromEntries(citations),
    compiled: content.compiled && scrubContent(content.compiled, sourceIds),
  };
}
