import { groupBy } from "@/lib/base/collections";
import { entityId } from "@/lib/claims/entity-id";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db } from "@/lib/platform/db";
import { loadSettled, type SettledClaim } from "@/lib/truth/load-settled";
import type { Section, Statement } from "../content";
import { laidOut, latestFirst } from "./plan-sections";
import { datedStatement, isLapsed, listEarlierSpells, progressOf } from "./statements";

const MAX_RELATED = 30;
/** Someone with no role, decision or task gets a page once they have said this much. */
const MIN_REMARKS = 3;

export type PersonPlan = { readonly sections: Section[]; readonly related: string[]; readonly claims: SettledClaim[] };

/** A person's page is an index: each claim on it lives on another page too, and code alone lays it out. */
export async function planPerson(
  spaceId: string,
  personId: string,
  hidden: readonly string[],
  asOf?: string,
): Promise<PersonPlan> {
  const names = await db().entity.findMany({ where: { spaceId, headId: personId }, select: { id: true } });
  const ids = new Set(names.map(({ id }) => id));
  const rows = await db().$queryRaw<{ id: string; homeId: string; telling: boolean }[]>`
    SELECT DISTINCT c.id, p."articleId" AS "homeId", (c.slot IS NOT NULL OR c."subjectId" = ${personId}) AS telling
    FROM ${LIVE_EVIDENCE} e
    JOIN "Claim" c ON c."spaceId" = e."spaceId" AND c.id = e."claimId"
    JOIN "Placement" p ON p."spaceId" = c."spaceId" AND p."claimId" = c.id
    WHERE e."spaceId" = ${spaceId} AND e."personIds" @> ARRAY[${personId}]::text[] AND c.id <> ALL(${hidden}::text[]) ORDER BY "homeId"`;
  const homeOf = new Map(rows.map(({ id, homeId }) => [id, homeId]));
  const claims = latestFirst(
    await loadSettled(
      db(),
      spaceId,
      rows.filter((row) => row.telling).map(({ id }) => id),
      asOf,
    ),
  );
  const parts = groupBy([...claims, ...claims.flatMap(listEarlierSpells)], (claim) =>
    partOf(claim, personId, ids, claims),
  );
  const listed = (part: Part): Statement[] =>
    (parts.get(part) ?? []).map((claim) => {
      const { note, ...statement } = datedStatement(claim, part === "History");
      return {
        ...statement,
        label: undefined,
        note: claim.status === "disputed" ? `Disputed · ${note}` : note,
        homeId: homeOf.get(claim.id),
      };
    });
  const sections = (["Roles", "About", "Open actions", "Decisions", "History"] as const).flatMap((part) => {
    return laidOut(part, part, "list", listed(part));
  });
  const busiest = [...groupBy(rows, ({ homeId }) => homeId)].sort(([, a], [, b]) => b.length - a.length);
  const earnsPage = sections.length > 0 || rows.length >= MIN_REMARKS;
  return { sections, claims, related: earnsPage ? busiest.slice(0, MAX_RELATED).map(([homeId]) => homeId) : [] };
}

type Part = "Roles" | "About" | "Open actions" | "Decisions" | "History" | null;

function partOf(claim: SettledClaim, personId: string, ids: ReadonlySet<string>, all: readonly SettledClaim[]): Part {
  const { kind, status, subjectId, wording } = claim;
  const isThem = (name?: string): boolean => name !== undefined && ids.has(entityId(name, "person"));
  if (kind === "action") {
    if (!isThem(wording.owner) || claim.isRestated) return null;
    return status !== "superseded" && progressOf(claim) === "open" && !isLapsed(claim, all)
      ? "Open actions"
      : "History";
  }
  const part = isThem(wording.value)
    ? "Roles"
    : subjectId === personId
      ? "About"
      : kind === "decision"
        ? "Decisions"
        : null;
  return part && status === "superseded" ? "History" : part;
}
