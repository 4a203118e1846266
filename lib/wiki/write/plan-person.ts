import { compareText, groupBy } from "@/lib/base/collections";
import { entityId } from "@/lib/claims/entity-id";
import { LIVE_EVIDENCE } from "@/lib/claims/live-evidence";
import { db } from "@/lib/platform/db";
import { loadSettled, type SettledClaim } from "@/lib/truth/load-settled";
import type { Section, Statement } from "../content";
import { laidOut, latestFirst } from "./plan-sections";
import { datedStatement, isLapsed, isQuiet, listEarlierSpells, progressOf, QUIET_ACTIONS } from "./statements";

const MAX_RELATED = 15;
/** Someone with no role, decision or task gets a page once they have said this much. */
const MIN_REMARKS = 3;
const MIN_CLAIMS = 6;

/** Of what someone has said or is named in, how much their profile may draw on. */
const MAX_REMARKS = 20;

export type PersonPlan = { readonly sections: Section[]; readonly related: string[]; readonly claims: SettledClaim[] };

/** A person's page is an index: most claims on it live on other pages, and code lays them out. */
export async function planPerson(
  spaceId: string,
  personId: string,
  hidden: readonly string[],
  asOf?: string,
): Promise<PersonPlan> {
  const names = await db().entity.findMany({
    where: { spaceId, headId: personId },
    select: { id: true, name: true, sources: true },
  });
  const ids = new Set(names.map(({ id }) => id));
  const rows = await db().$queryRaw<Row[]>`
    SELECT c.id, p."articleId" AS "homeId", bool_or(e.wording->'byModel' IS NOT NULL) AS "byModel",
      (c.slot IS NOT NULL OR c."subjectId" = ${personId} OR c.kind IN ('action', 'decision')) AS telling
    FROM ${LIVE_EVIDENCE} e
    JOIN "Claim" c ON c."spaceId" = e."spaceId" AND c.id = e."claimId"
    JOIN "Placement" p ON p."spaceId" = c."spaceId" AND p."claimId" = c.id
    WHERE e."spaceId" = ${spaceId} AND e."personIds" @> ARRAY[${personId}]::text[] AND c.id <> ALL(${hidden}::text[])
    GROUP BY c."spaceId", c.id, p."articleId" ORDER BY max(e.date) DESC NULLS LAST, c.id`;
  const name = names.find(({ id }) => id === personId)?.name ?? "";
  const sources = names.reduce((sum, one) => sum + one.sources, 0);
  if (await isTooSlight(spaceId, { id: personId, name }, sources, rows))
    return { sections: [], related: [], claims: [] };
  const elsewhere = rows.filter(({ homeId }) => homeId !== personId);
  const homeOf = new Map(elsewhere.map(({ id, homeId }) => [id, homeId]));
  const remarks = rows.filter(({ telling, byModel }) => byModel && !telling).slice(0, MAX_REMARKS);
  const claims = latestFirst(
    await loadSettled(
      db(),
      spaceId,
      [...rows.filter((row) => row.telling), ...remarks].map(({ id }) => id),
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
  const sections = PARTS.flatMap((part) => laidOut(part, part, "list", listed(part)));
  const busiest = [...groupBy(elsewhere, ({ homeId }) => homeId)].sort(
    ([x, a], [y, b]) => b.length - a.length || compareText(x, y),
  );
  const earnsPage = sections.length > 0 || rows.length >= MIN_REMARKS || remarks.length > 0;
  return { sections, claims, related: earnsPage ? busiest.slice(0, MAX_RELATED).map(([homeId]) => homeId) : [] };
}

type Row = { id: string; homeId: string; telling: boolean; byModel: boolean };

/**
 * Of those whom a model read of, someone who passes through one source gets no page. Nor does a first name or a handle
 * while little is said of it, or while it could be somebody who has a page.
 */
async function isTooSlight(
  spaceId: string,
  person: { id: string; name: string },
  sources: number,
  rows: readonly Row[],
): Promise<boolean> {
  if (rows.some(({ byModel, homeId }) => !byModel || homeId === person.id)) return false;
  if (person.name.includes(" ")) return rows.length < MIN_CLAIMS && sources < 2 && !rows.some(({ telling }) => telling);
  const where = { spaceId, type: "person", sources: { gt: 0 }, name: { startsWith: `${person.name} ` } };
  return rows.length < MIN_CLAIMS || (await db().entity.count({ where })) > 0;
}

const PARTS = ["Roles", "About", "Open actions", "Decisions", QUIET_ACTIONS, "History"] as const;
type Part = (typeof PARTS)[number] | null;

function partOf(claim: SettledClaim, personId: string, ids: ReadonlySet<string>, all: readonly SettledClaim[]): Part {
  const { kind, status, subjectId, wording } = claim;
  const isThem = (name?: string): boolean => name !== undefined && ids.has(entityId(name, "person"));
  if (kind === "action") {
    if (!isThem(wording.owner) || claim.isRestated) return null;
    if (status === "superseded" || progressOf(claim) !== "open" || isLapsed(claim, all)) return "History";
    return isQuiet(claim, all) ? QUIET_ACTIONS : "Open actions";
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
