import { abridge } from "@/lib/base/format";
import { hashId } from "@/lib/base/ids";
import { db } from "@/lib/platform/db";
import { type Compiler, configuredCompiler } from "@/lib/platform/settings";
import { loadSettled } from "@/lib/truth/load-settled";
import { type Content, type Section, statementsOf } from "../content";
import { collectCitations } from "./collect-citations";
import { listRelated, lodgerFinder } from "./neighbours";
import { LEAD } from "./plain-blocks";
import { planPerson } from "./plan-person";
import { planSections } from "./plan-sections";
import { findSuccessors, withSuccessors } from "./successors";
import { writeWithModel } from "./write-with-model";
import { type Writer, writeInSourcesWords } from "./writer";

const WRITERS: Record<Compiler, Writer> = { model: writeWithModel, extractive: writeInSourcesWords };

export type DueArticle = {
  readonly id: string;
  readonly title: string;
  readonly type: string;
  readonly parentId: string | null;
  /** It is the page of one source, or of a series of meetings. */
  readonly isRecord: boolean;
  readonly claimIds: string[];
  readonly previous: Content | null;
  /** That version cites a source that has since been withdrawn. */
  readonly citesWithdrawn: boolean;
};

/** An article as its claims stand, now or on a day. Only sections whose claims changed go to the writer. */
export async function composeArticle(
  spaceId: string,
  article: DueArticle,
  compiler: Compiler,
  asOf?: string,
): Promise<Content> {
  const { id, title, type, isRecord, claimIds, previous } = article;
  const hidden = await listHidden(spaceId);
  if (type === "person") {
    const { sections, related, claims } = await planPerson(spaceId, id, hidden, asOf);
    return { sections, related, citations: collectCitations(sections, claims) };
  }
  const claims = await loadSettled(
    db(),
    spaceId,
    claimIds.filter((claimId) => !hidden.includes(claimId)),
    asOf,
  );
  const lodgerOf = await lodgerFinder(spaceId, article, claims);
  const successors = await findSuccessors(spaceId, id, claims);
  const sections: Section[] = [];
  for (const plan of planSections({ title, type, isRecord, lodgerOf }, claims)) {
    if ("blocks" in plan) {
      sections.push(withSuccessors(plan, successors));
      continue;
    }
    const { claims: own, ...place } = plan;
    const fingerprint = hashId(
      configuredCompiler(),
      own.map(({ id, wording, validFrom }) => [
        id,
        wording.text,
        wording.speaker,
        wording.items,
        wording.minuted && validFrom,
      ]),
    );
    const before = (previous?.compiled ?? previous)?.sections.find(({ key }) => key === place.key);
    const brief = {
      spaceId,
      title,
      heading: place.subheading ?? place.heading ?? LEAD,
      claims: own,
      // Shown its old text, a model might keep a word that must go.
      previous: article.citesWithdrawn ? undefined : before,
    };
    const isUnchanged = before?.fingerprint === fingerprint;
    const { blocks, plain, drafted } = isUnchanged ? before : await WRITERS[compiler](brief);
    // A stand-in for the configured writer leaves the section to be written again.
    sections.push({
      ...place,
      fingerprint: isUnchanged || compiler === configuredCompiler() ? fingerprint : undefined,
      blocks,
      plain,
      drafted,
    });
  }
  const related = sections.length > 0 ? await listRelated(spaceId, article) : undefined;
  return { sections, related, citations: collectCitations(sections, claims) };
}

async function listHidden(spaceId: string): Promise<string[]> {
  const edits = await db().edit.findMany({ where: { spaceId, kind: "hide" }, select: { claimIds: true } });
  return edits.flatMap(({ claimIds }) => claimIds);
}

/** The page's first current sentence, for indexes. */
export function summarise({ sections }: Content): string {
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
