import { db } from "@/lib/platform/db";
import type { SettledClaim } from "@/lib/truth/load-settled";
import type { Section } from "../content";

const successorOf = ({ supersededBy, amendedBy }: SettledClaim): string | undefined =>
  supersededBy ?? amendedBy?.at(-1);

/** For each claim that one on another page ended or amended, that page. */
export async function findSuccessors(
  spaceId: string,
  articleId: string,
  claims: readonly SettledClaim[],
): Promise<Map<string, string>> {
  const ids = claims.flatMap((claim) => successorOf(claim) ?? []);
  const homes =
    ids.length > 0
      ? await db().placement.findMany({ where: { spaceId, claimId: { in: ids }, articleId: { not: articleId } } })
      : [];
  return new Map(
    claims.flatMap((claim) =>
      homes.filter(({ claimId }) => claimId === successorOf(claim)).map((home) => [claim.id, home.articleId]),
    ),
  );
}

export function withSuccessors(section: Section, successors: ReadonlyMap<string, string>): Section {
  const blocks = section.blocks.map((block) => ({
    ...block,
    statements: block.statements.map((statement) => ({
      ...statement,
      successorId: successors.get(statement.claimIds[0] ?? ""),
    })),
  }));
  return { ...section, blocks };
}
