import { listEntities } from "@/lib/truth/identity/read-entities";
import { listClaims } from "@/lib/truth/list-claims";
import type { Answerer } from "../answerer";
import { type Finding, hasEnded, type Scope } from "../finding";
import { gatherFindings } from "../gather-findings";
import type { Period } from "../question/read-period";
import { type Question, readQuestion, searchWords } from "../question/read-question";
import { chooseFindings } from "./choose-findings";
import { findBridge } from "./find-bridge";
import { weighFindings } from "./weigh-findings";

const MOST_HOPS = 3;
const MOST_LISTED = 40;
/** A finding that accounts for less of the question than this is not even near. */
const NEAR = 0.4;

type Trail = { readonly answers: Finding[]; readonly links: Finding[]; readonly findings: Finding[] };

/** Answers in the sources' own words, with no model. */
export const answerByQuoting: Answerer = async ({ scope, question: text, period, draft }) => {
  const question = readQuestion(text);
  const { answers, links, findings } = await follow(scope, question, period, MOST_HOPS);
  for (const finding of answers) await draft.quote(finding);
  for (const finding of links) await draft.quote(finding, "link");
  const near = answers.length > 0 ? [] : weighFindings(question, findings).filter(({ cover }) => cover >= NEAR);
  return {
    nearest: near.map(({ finding }) => finding).filter((finding) => !hasEnded(finding)),
    seen: [],
    warnings: [],
  };
};

async function follow(scope: Scope, question: Question, period: Period | undefined, hops: number): Promise<Trail> {
  const claimIds = await listOfKind(scope, question);
  const gathered = await gatherFindings(scope, searchWords(question), { claimIds });
  // What was decided in March was decided then, while who led in March may have begun before.
  const from = question.want === "decisions" ? period?.from : undefined;
  const findings = gathered.findings.filter(({ date }) => !from || (date ?? "") >= from);
  const bridge = hops > 0 ? findBridge(question, findings) : undefined;
  const beyond = bridge && (await follow(scope, bridge.question, period, hops - 1));
  if (beyond?.answers.length) return { ...beyond, links: [bridge?.finding as Finding, ...beyond.links] };
  return { answers: chooseFindings(question, findings), links: [], findings };
}

/** Somebody's tasks and the latest decisions are asked for by kind, and share no word with the question. */
async function listOfKind({ grant, asOf }: Scope, { want, terms }: Question): Promise<string[]> {
  if (want !== "tasks" && want !== "decisions") return [];
  const q = terms
    .filter(({ isExact }) => isExact)
    .map(({ word }) => word)
    .join(" ")
    .slice(0, 200);
  const { items: named } = q ? await listEntities(grant, { q, limit: 3, cursor: "" }) : { items: [] };
  const kind = want === "tasks" ? ({ kind: "action", value: "open" } as const) : ({ kind: "decision" } as const);
  const ids: string[] = [];
  for (const entityId of terms.length === 0 ? [undefined] : named.map(({ id }) => id)) {
    const { items } = await listClaims(grant, {
      ...kind,
      entityId,
      asOf,
      order: "recent",
      limit: MOST_LISTED,
      cursor: "",
    });
    ids.push(...items.map(({ id }) => id));
  }
  return ids;
}
