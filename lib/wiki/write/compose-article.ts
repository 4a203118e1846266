import { abridge } from "@/lib/base/format";
import { db } from "@/lib/platform/db";
import type { Compiler } from "@/lib/platform/settings";
import { type Content, type Section, statementsOf } from "../content";
import { collectCitations } from "./collect-citations";
import { loadPageClaims } from "./load-page-claims";
import { writePage } from "./model/write-page";
import { withProfile } from "./model/write-profile";
import { listRelated, lodgerFinder } from "./neighbours";
import { planPerson } from "./plan-person";
import { planSections } from "./plan-sections";
import { findSuccessors, withSuccessors } from "./successors";

export type DueArticle = {
  readonly id: string;
  readonly title: string;
  readonly type: string;
  readonly parentId: string | null;
  /** It is the page of one source, or of a series of meetings. */
  readonly isRecord: boolean;
  readonly claimIds: string[];
  readonly previous: Content | null;
  /** That version cites, or its writer was shown, a source that has since been withdrawn. */
  readonly citesWithdrawn: boolean;
};

/** An article as its claims stand, now or on a day. A model is asked only if its claims have changed. */
export async function composeArticle(
  spaceId: string,
  article: DueArticle,
  compiler: Compiler,
  asOf?: string,
): Promise<Content> {
  const { id, title, type, isRecord, claimIds, previous } = article;
  const hidden = await listHidden(spaceId);
  // Shown its old text, a model might keep a word that must go.
  const before = article.citesWithdrawn ? [] : ((previous?.compiled ?? previous)?.sections ?? []);
  const brief = { spaceId, title, type, before };
  if (type === "person") {
    const plan = await planPerson(spaceId, id, hidden, asOf);
    const sections = compiler === "model" ? await withProfile(brief, plan) : plan.sections;
    return { sections, related: plan.related, citations: collectCitations(sections, plan.claims) };
  }
  const page = await loadPageClaims(spaceId, claimIds, hidden, asOf);
  const { claims, disputeOf } = page;
  const inOwnWords = async (): Promise<Section[]> => {
    const lodgerOf = await lodgerFinder(spaceId, article, claims);
    return planSections({ title, type, isRecord, lodgerOf, disputeOf }, claims);
  };
  const isAsked = compiler === "model" && claims.length > 0;
  const written = isAsked ? await writePage(brief, page) : null;
  const laidOut =
    written ?? (await inOwnWords()).map((section, at) => (isAsked && at === 0 ? { ...section, plain: true } : section));
  const successors = await findSuccessors(spaceId, id, claims);
  const sections = laidOut.map((section) => (section.drafted ? section : withSuccessors(section, successors)));
  const related = sections.length > 0 ? await listRelated(spaceId, article) : undefined;
  return { sections, related, citations: collectCitations(sections, claims) };
}

async function listHidden(spaceId: string): Promise<string[]> {
  const edits = await db().edit.findMany({ where: { spaceId, kind: "hide" }, select: { claimIds: true } });
  const ids = edits.flatMap(({ claimIds }) => claimIds);
  // What says the same as a hidden claim is hidden with it.
  const folded =
    ids.length > 0
      ? await db().standing.findMany({ where: { spaceId, claimId: { in: ids } }, select: { sameAs: true } })
      : [];
  return [...ids, ...folded.flatMap(({ sameAs }) => sameAs ?? [])];
}

/** The line that a model wrote for the index, or else the page's first current sentence. */
export function summarise({ sections }: Content): string {
  const [lead] = sections;
  if (lead?.indexLine && !lead.edit) return lead.indexLine;
  for (const { kind, statements } of sections
    .filter(({ edit }) => edit?.kind !== "note" && !(edit?.kind === "rewrite" && edit.changed))
    .flatMap(({ blocks }) => blocks)) {
    const current = statements.filter(({ superseded }) => !superseded);
    if (kind === "dispute") return abridge(`Sources disagree: ${current.map(({ text }) => text).join(" / ")}`, 200);
    const { text, label } = current[0] ?? {};
    if (text) return abridge(kind === "facts" && !/ /.test(text) ? `${label}: ${text}` : text, 200);
  }
  return statementsOf({ sections })[0]?.superseded ? "Everything on this page has been superseded." : "";
}
