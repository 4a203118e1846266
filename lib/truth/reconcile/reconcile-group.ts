import { groupBy, unique } from "@/lib/base/collections";
import { isAppError } from "@/lib/base/errors";
import { abridge } from "@/lib/base/format";
import { db } from "@/lib/platform/db";
import { askModel, orNull } from "@/lib/platform/model/ask-model";
import { describeClaim, firstQuoteOf } from "../describe-claim";
import { findNames } from "../identity/find-names";
import type { Judgement } from "../judgement";
import { loadSettled, type SettledClaim } from "../load-settled";
import type { Compared } from "./comparisons";
import { type FindNeighbours, gatherContext } from "./gather-context";
import { isCredible, readJudgements } from "./read-judgements";
import { RECONCILE, type ReconcileReply } from "./reconcile-prompt";

const MAX_CONTEXT = 80;
/** In characters. A new claim is checked against its quote, so it gets more of it. */
const LENGTH = { text: 400, newQuote: 240, knownQuote: 60 };
const CONTROL = {
  subject: "Sundial",
  about: "1990-01-01 fact",
  text: "The sundial in the courtyard is made of slate.",
};

export type Reconciled = {
  readonly judgements: (Judgement & { sourceIds: string[] })[];
  readonly compared: Compared[];
};

/** Has the model judge a group of new claims. A group that overflows its context is halved, with half the neighbours. */
export async function reconcileGroup(
  spaceId: string,
  claimIds: readonly string[],
  findNeighbours: FindNeighbours,
  context = MAX_CONTEXT,
): Promise<Reconciled> {
  const fresh = await loadSettled(db(), spaceId, claimIds);
  const known = await loadSettled(db(), spaceId, await gatherContext(spaceId, fresh, context, findNeighbours));
  const shown = [...fresh, ...known];
  const outcome = (state: Compared["state"], misread: readonly (string | undefined)[] = []): Compared[] =>
    claimIds.map((claimId) => ({ claimId, state, misread: misread.includes(claimId) }));
  if (fresh.length === 0) return { judgements: [], compared: outcome("done") };

  const { input, numbered, control } = await layOut(spaceId, fresh, known);
  const ask = (): Promise<ReconcileReply> =>
    askModel({ spaceId }, RECONCILE, input, (reply) => isCredible(reply, shown.length, control));
  let reply: ReconcileReply | null;
  try {
    reply = await ask();
  } catch (error) {
    if (isAppError(error) && error.code === "model_overflow" && context > MAX_CONTEXT / 8) {
      const middle = Math.ceil(claimIds.length / 2);
      const half = (ids: readonly string[]): Promise<Reconciled> =>
        reconcileGroup(spaceId, ids, findNeighbours, Math.floor(context / 2));
      const [first, second] = [await half(claimIds.slice(0, middle)), await half(claimIds.slice(middle))];
      return {
        judgements: [...first.judgements, ...second.judgements],
        compared: [...first.compared, ...second.compared],
      };
    }
    reply = orNull(error) ?? (await ask().catch(orNull));
  }
  if (!reply) return { judgements: [], compared: outcome("failed") };
  const sourceIds = unique(shown.flatMap(({ evidence }) => evidence.map(({ sourceId }) => sourceId)));
  const judgements = readJudgements(
    reply,
    (number) => numbered.get(number),
    (id) => claimIds.includes(id),
  );
  return {
    judgements: judgements.map((judgement) => ({ ...judgement, sourceIds })),
    compared: outcome(
      "done",
      reply.misread.map((number) => numbered.get(number)?.id),
    ),
  };
}

/** A web address would take up a short quote, and only its last part says anything. */
const shortenAddresses = (quote: string): string => quote.replace(/https?:\/\/\S+\/(?=[^\s/])/g, "…/");

type Layout = { readonly input: object; readonly numbered: Map<number, SettledClaim>; readonly control: number };

async function layOut(
  spaceId: string,
  fresh: readonly SettledClaim[],
  known: readonly SettledClaim[],
): Promise<Layout> {
  const names = await findNames(
    spaceId,
    [...fresh, ...known].map(({ subjectId }) => subjectId),
  );
  const inBatch = await db().source.findMany({
    where: { spaceId, stage: "classify", id: { in: unique(known.map(({ evidence }) => evidence[0].sourceId)) } },
    select: { id: true },
  });
  // A neighbour that came with this batch is checked against its quote in its own group.
  const isQuotedElsewhere = (claim: SettledClaim): boolean =>
    known.includes(claim) && inBatch.some(({ id }) => id === claim.evidence[0].sourceId);
  const numbered = new Map<number, SettledClaim>();
  const bySubject = (claims: readonly SettledClaim[], quoted: number): Record<string, unknown[][]> => {
    const rowOf = (claim: SettledClaim): unknown[] => {
      const { text, items = [], excerpt } = claim.wording;
      const number = numbered.set(numbered.size + 1, claim).size;
      const said = abridge([text, ...items].join(" "), LENGTH.text);
      return [
        number,
        describeClaim(claim),
        said,
        ...(text === excerpt || items.length > 0 || isQuotedElsewhere(claim)
          ? []
          : [abridge(shortenAddresses(firstQuoteOf(claim)), quoted)]),
      ];
    };
    const groups = [...groupBy(claims, ({ subjectId }) => names.get(subjectId) ?? "")];
    return Object.fromEntries(groups.map(([name, own]) => [name, own.map(rowOf)]));
  };
  const input = { new: bySubject(fresh, LENGTH.newQuote), known: bySubject(known, LENGTH.knownQuote) };
  const control = numbered.size + 1;
  input.known[CONTROL.subject] = [...(input.known[CONTROL.subject] ?? []), [control, CONTROL.about, CONTROL.text]];
  return { input, numbered, control };
}
