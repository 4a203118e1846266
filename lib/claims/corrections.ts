import { uniqueBy } from "@/lib/base/collections";
import { hashId } from "@/lib/base/ids";
import type { Paragraph } from "@/lib/documents/paragraph";
import { type Candidate, type ClaimKind, numberSentences, PAGE_WEIGHT, type Subject } from "./candidate";
import { entityId } from "./entity-id";
import { findSlot } from "./find-slot";
import type { Validated } from "./validate.thread";

type Named = Pick<Subject, "name" | "type">;

/** What a person's correction needs to know of the claim that it replaces. */
export type Correction = {
  readonly kind: ClaimKind;
  readonly subject: Named;
  /** The subject whose page that claim was on. */
  readonly home: Named;
  /** Set when the correction changed only the value. */
  readonly slot?: Pick<Candidate, "predicate" | "holdsOne" | "value" | "valueIsPerson">;
  /** The latest date that the claim had. Only a source dated after this and after the correction brings it back. */
  readonly through: string | null;
};

/** Every sentence of a correction is a claim, in the person's own words, whether or not the compiler could read it. */
export function readCorrection(
  { kind, slot }: Correction,
  paragraphs: readonly Paragraph[],
  read: readonly Candidate[],
): Candidate[] {
  return numberSentences(paragraphs).flatMap(({ text, number }): Candidate[] => {
    const own = { text, sentences: [number] };
    // Validation wants a subject that the words name. Anchoring puts the real one in its place.
    if (slot && number === 1)
      return [{ kind, ...own, ...slot, subject: { name: slot.value ?? "", type: "concept", weight: 1 } }];
    const keepsKind = number === 1 && (kind === "decision" || kind === "action" || kind === "concept");
    const found = read.filter(
      (candidate) => candidate.sentences.includes(number) && (!keepsKind || candidate.kind === kind),
    );
    return found.length > 0
      ? found.filter(({ sentences }) => sentences[0] === number)
      : [{ kind: keepsKind ? kind : "fact", ...own }];
  });
}

/** Puts the correction's claim where the corrected one was. */
export function anchorCorrection({ subject, home, slot }: Correction, { claims, entities }: Validated): Validated {
  const idOf = ({ name, type }: Named): string => entityId(name, type);
  const anchored = claims.map((claim) => {
    const own = slot || !claim.predicate || claim.kind === "action" ? subject : (claim.subjects[0] ?? subject);
    const subjects = uniqueBy(
      [
        { ...own, weight: 1 },
        { ...home, weight: PAGE_WEIGHT },
      ].reverse(),
      idOf,
    ).reverse();
    const subjectId = idOf(own);
    const wording = { ...claim.wording, minuted: undefined, section: undefined };
    // With the id that the same value has anywhere else, so that a source which agrees corroborates it.
    const id = wording.valueKey
      ? hashId(subjectId, claim.predicate?.name, wording.valueKey.replaceAll("~", ""))
      : hashId(subjectId, claim.id);
    return {
      ...claim,
      id,
      subjects,
      subjectId,
      wording,
      slot: findSlot({ ...claim, subjectId, predicate: claim.predicate?.name ?? null, task: wording.task }),
    };
  });
  const named = anchored
    .flatMap(({ subjects }) => subjects)
    .map(({ name, type }) => ({ id: idOf({ name, type }), name, type, aliases: [name], keywords: [] }));
  return { claims: anchored, entities: [...entities.filter(({ type }) => type === "person"), ...named] };
}
