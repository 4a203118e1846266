import type { Grant } from "@/lib/access/authorize";
import { unique } from "@/lib/base/collections";
import { db } from "@/lib/platform/db";
import { configuredCompiler } from "@/lib/platform/settings";
import { type Answer, limitQuote } from "./answer";
import { answerUnaided, orListActions } from "./answer-with-actions";
import { answerWithModel } from "./answer-with-model";
import type { Outcome, Task } from "./answerer";
import { Draft, type Listener } from "./draft-answer";
import { type Focus, focusOf, spellOut } from "./question/follow-up";
import { type Calendar, readPeriod } from "./question/read-period";
import { translateTitles } from "./question/translate-titles";

const MOST_NEAREST = 5;

export type Asking = {
  readonly question: string;
  readonly asOf?: string;
  /** Answer in the sources' words even where there is a model. */
  readonly quoteOnly?: boolean;
  /** The conversation so far. */
  readonly earlier?: { readonly questions: readonly string[]; readonly focus?: Focus };
  readonly listen?: Listener;
  readonly stop?: AbortSignal;
};

/** `sourceIds` are all the sources that the answer may hold words of. */
export type Answered = { readonly answer: Answer; readonly focus: Focus; readonly sourceIds: string[] };

/** Answers one question and keeps nothing. */
export async function answerQuestion(grant: Grant<"read">, asking: Asking): Promise<Answered> {
  const { earlier, listen = async () => {}, stop } = asking;
  const compiler = asking.quoteOnly ? "extractive" : configuredCompiler();
  const calendar = await getCalendar(grant);
  // A model says itself whether "in March" asks how things stood then, or only names a matter.
  const { rest, period } =
    compiler === "model" ? { rest: asking.question, period: undefined } : readPeriod(asking.question, calendar);
  const { question, asOf: inherited } = spellOut(rest, earlier?.focus);
  const scope = { grant, asOf: asking.asOf ?? period?.to ?? inherited };
  const draft = new Draft(scope, listen);
  const asked = [...(earlier?.questions ?? []), asking.question];
  const task = { scope, question, period, asked, today: calendar.today, draft, stop };
  const outcome = await answerTask(task, compiler);
  if (outcome.asOf) return answerQuestion(grant, { ...asking, asOf: outcome.asOf });
  await draft.finish();

  const { parts, citations } = draft;
  const answered = parts.length > 0;
  const near = answered ? [] : outcome.nearest.filter(({ claim }) => (claim?.status ?? "standing") === "standing");
  const nearest = near
    .slice(0, MOST_NEAREST)
    .flatMap(({ quotes }) => quotes.slice(-1))
    .map(limitQuote);
  const drawnOn = [...citations, ...nearest, ...outcome.seen.flatMap(({ quotes }) => quotes)];
  return {
    answer: {
      ...{ answered, parts, citations, nearest, compiler, warnings: outcome.warnings },
      ...{ asOf: scope.asOf ?? null, understoodAs: question === rest ? null : question },
    },
    // A question that found nothing leaves "it" meaning what it did.
    focus: answered
      ? { ...focusOf(question, scope.asOf, draft.given), ...(outcome.isList && { subject: undefined }) }
      : { ...earlier?.focus, question, since: undefined },
    sourceIds: unique(drawnOn.map(({ sourceId }) => sourceId)),
  };
}

async function answerTask(task: Task, compiler: Answer["compiler"]): Promise<Outcome> {
  const translated = await translateTitles(task.scope.grant, task.question);
  if (compiler === "model")
    return orListActions(answerWithModel)({ ...task, question: translated?.glossed ?? task.question });
  const outcome = await answerUnaided({ ...task, question: translated?.replaced ?? task.question });
  if (!translated || task.draft.parts.length > 0) return outcome;
  // Later sources may use the new title themselves, or its words may have been meant as ordinary ones.
  const asTyped = await answerUnaided(task);
  return task.draft.parts.length > 0 || outcome.nearest.length === 0 ? asTyped : outcome;
}

async function getCalendar({ spaceId }: Grant<"read">): Promise<Calendar> {
  const [period] = await db().$queryRaw<[Pick<Calendar, "first" | "last">]>`
    SELECT min(date) AS first, greatest(max(date), (SELECT max(day) FROM "SearchEntry" WHERE "spaceId" = ${spaceId})) AS last
    FROM "Source" WHERE "spaceId" = ${spaceId} AND "withdrawnAt" IS NULL`;
  return { today: new Date().toISOString().slice(0, 10), ...period };
}
