import { uniqueBy } from "@/lib/base/collections";
import { abridge } from "@/lib/base/format";
import { withoutTitle } from "@/lib/documents/find-people";
import type { Paragraph } from "@/lib/documents/paragraph";
import { type Asker, askModel } from "@/lib/platform/model/ask-model";
import { findKind } from "@/lib/sources/find-kind";
import { type Candidate, PAGE_WEIGHT, type Proposal, type SourceContext, type SourceReading } from "../candidate";
import { EXTRACT, type ExtractReply, type ProposedClaim } from "./extract-prompt";
import { inHalves } from "./in-halves";

const MAX_ROSTER = 40;
const MAX_KEYWORDS = 8;

/** What a model is told beside the passages. None of it is in a part's key, so none of it costs a second reading. */
export type Surroundings = {
  readonly source: SourceContext;
  readonly purpose?: string;
  /** The end of the chunk before, or the front matter that may date the source. */
  readonly before?: string;
};

/** The model cites sentences by number, so its evidence is exact and no tokens go on copying. */
export async function extractWithModel(
  asker: Asker,
  { source, purpose, before }: Surroundings,
  paragraphs: readonly Paragraph[],
): Promise<Proposal> {
  const { title, date, author, people } = source;
  const about = {
    kind: findKind(source),
    title,
    date: date ?? undefined,
    author: author ?? undefined,
    people: people.length > 0 ? people.slice(0, MAX_ROSTER).join(", ") : undefined,
  };
  const replies: ExtractReply[] = [];
  const candidates = await inHalves(paragraphs, async (some) => {
    const input = {
      purpose: purpose || undefined,
      source: about,
      before: before || undefined,
      passages: describe(some),
    };
    const reply = await askModel(asker, EXTRACT, input);
    replies.push(reply);
    return reply.subjects.flatMap(({ name, also, claims }) => {
      const label = abridge(name, 120);
      const subject = label ? { name: label, type: "concept" as const, weight: PAGE_WEIGHT } : undefined;
      const keywords = also.split(/[,;、]/, MAX_KEYWORDS).flatMap((words) => abridge(words, 60) || []);
      return claims.map((claim) => ({
        ...toCandidate(claim),
        subject,
        keywords,
        part: "part" in claim ? given(claim.part) : undefined,
      }));
    });
  });
  return { candidates, reading: joinReadings(replies) };
}

/** Neighbours with the same headings and speaker make one passage, which saves saying those again. */
export function describe(paragraphs: readonly Paragraph[]): object[] {
  const passages: { headings?: string[]; speaker?: string; state?: string; sentences: Record<number, string> }[] = [];
  let number = 0;
  for (const [position, { headings, speaker, closed, struck, repeated, depth, sentences }] of paragraphs.entries()) {
    const isElsewhere = headings.join("\n") !== (paragraphs[position - 1]?.headings.join("\n") ?? "");
    const box = closed || struck ? "ticked or struck out" : closed === false ? "not ticked" : undefined;
    const state = box ?? (repeated && "quoted from an earlier message");
    let open = passages.at(-1);
    if (!open || isElsewhere || open.speaker !== speaker || open.state !== state) {
      open = { headings: isElsewhere ? headings : undefined, speaker, state, sentences: {} };
      passages.push(open);
    }
    for (const [at, { text }] of sentences.entries())
      open.sentences[++number] = at === 0 && depth > 0 ? `${"-".repeat(depth)} ${text}` : text;
  }
  return passages;
}

const given = (text: string): string | undefined => text.trim() || undefined;

function toCandidate(claim: ProposedClaim): Candidate {
  const sentences = claim.at;
  if ("kind" in claim)
    return { kind: claim.kind === "definition" ? "concept" : claim.kind, text: claim.text.trim(), sentences };
  if ("list" in claim) return { kind: "list", text: claim.list.trim(), sentences };
  if ("decision" in claim)
    return { kind: "decision", text: claim.decision.trim(), rationale: given(claim.why), sentences };
  if ("action" in claim) {
    const { action, owner, due, state } = claim;
    const progress = { done: state === "done", dropped: state === "dropped" };
    return { kind: "action", text: action.trim(), owner: given(owner), due: given(due), ...progress, sentences };
  }
  const { property, value, from, text } = claim;
  return {
    kind: "attribute",
    text: text.trim(),
    predicate: given(property),
    value: given(value),
    effective: given(from),
    sentences,
  };
}

function joinReadings(replies: readonly ExtractReply[]): SourceReading {
  const bare = (name: string): string => abridge(name, 80).replace(/^@/, "");
  const people = replies
    .flatMap((reply) => reply.people)
    .map(({ name, also }) => {
      const plain = withoutTitle(bare(name));
      return { name: plain, also: [name, ...also].map(bare).filter((other) => other !== plain) };
    });
  return {
    language: replies[0]?.language.toLowerCase(),
    date: replies.map(({ date }) => given(date)).find(Boolean),
    people: uniqueBy(
      people.filter(({ name }) => name),
      ({ name }) => name,
    ),
  };
}
