import { carryStruck } from "@/lib/documents/attach-unsaid";
import type { Paragraph, Person } from "@/lib/documents/paragraph";
import type { Accepted } from "./accepted";
import { numberSentences, type Proposal, type SourceContext } from "./candidate";
import { acceptFigure } from "./extractive/accept-figure";
import { acceptPassage } from "./extractive/accept-passage";
import { type Frame, findFrame } from "./find-frame";
import { type EntityRow, listEntities } from "./list-entities";
import { checkReading, type Rejected } from "./model/check-reading";

export type Validated = { readonly claims: Accepted[]; readonly entities: EntityRow[] };
/** `before` is the end of the chunk before, which a model was shown. */
export type StagedPart = Proposal & { readonly paragraphs: Paragraph[]; readonly before?: string };
/** What one part has given. `roster` are the people whom it shows to be people. */
export type Checked = { readonly claims: Accepted[]; readonly rejected: Rejected[]; readonly roster: Person[] };

type Input = { source: SourceContext; parts: StagedPart[]; byModel?: boolean };

export default function validate({ source, parts, byModel }: Input): { accepted: Validated; rejected: Rejected[] } {
  const frame = findFrame(source);
  const checked = parts.map((part) => (byModel ? checkReading : checkPassages)(part, source, frame));
  const claims = checked.flatMap((part) => part.claims);
  const roster = checked.flatMap((part) => part.roster);
  return {
    accepted: { claims, entities: listEntities(claims, roster) },
    rejected: checked.flatMap((part) => part.rejected),
  };
}

/** The source's own words need no check. Of its speakers, only those with a full name are people on its word alone. */
function checkPassages({ paragraphs, candidates }: StagedPart, source: SourceContext, frame: Frame): Checked {
  const cited = new Set(candidates.flatMap((candidate) => candidate.sentences));
  const numbered = numberSentences(paragraphs);
  // What looked like a task that was crossed off, and was not read as one.
  const passedOver = numbered
    .filter(({ number, start, paragraph }) => paragraph.struck && start === paragraph.start && !cited.has(number))
    .map(({ paragraph }) => paragraph);
  const sentences = passedOver.length > 0 ? numberSentences(carryStruck(paragraphs, new Set(passedOver))) : numbered;
  const figures = paragraphs.flatMap((beside) =>
    (beside.code ?? []).map((figure) => acceptFigure(figure, beside, source, frame)),
  );
  const listed = sentences.flatMap(({ listing }) => listing?.people ?? []);
  const author = source.author && candidates.some(({ owner }) => owner === source.author) ? [source.author] : [];
  const named = [...source.people, ...author].filter(
    (name) => /\S \P{N}/u.test(name) || !/\p{Script=Latin}/u.test(name),
  );
  return {
    claims: [...candidates.map((candidate) => acceptPassage(candidate, sentences, source, frame)), ...figures],
    rejected: [],
    roster: [
      ...listed.filter(({ name }) => source.people.includes(name)),
      ...named.map((name) => ({ name, also: [] })),
    ],
  };
}
