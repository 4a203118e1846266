import { hashId } from "@/lib/base/ids";
import type { Figure, Paragraph } from "@/lib/documents/paragraph";
import type { Accepted } from "../accepted";
import type { SourceContext } from "../candidate";
import { idOfSubject } from "../entity-id";
import type { Frame } from "../find-frame";
import { listSubjects } from "./list-subjects";

/** A picture's description is not seen, and is often a program's guess, so it is not what the claim says. */
const PICTURE = "Picture";

/** A block of code or a picture is a claim of its own, which goes where the paragraph beside it does. */
export function acceptFigure(figure: Figure, beside: Paragraph, source: SourceContext, frame: Frame): Accepted {
  const { quote, headings, depth, start, end, language, picture, speaker, said } = figure;
  const isBeside = headings.join("\n") === beside.headings.join("\n");
  const subjects = listSubjects(
    isBeside ? beside : { ...beside, headings, items: undefined, link: true },
    undefined,
    source,
    frame,
  );
  const subjectId = idOfSubject(frame.page);
  const text = picture ? PICTURE : figure.text;
  const own = picture ? { picture, speaker, alt: figure.text || undefined } : { code: true, language };
  const lines = [{ opens: "block" as const, depth: depth || undefined, ...own }];
  return {
    id: hashId(subjectId, headings, picture ? "picture" : "code", picture ?? text, ...(said ? [said] : [])),
    kind: "fact",
    subjectId,
    predicate: null,
    slot: null,
    handles: [],
    reaches: [],
    spans: [{ start, end, excerpt: text, quote, speaker, said }],
    wording: { text, speaker, passage: { headings, lines }, minuted: frame.minuted || undefined },
    subjects,
    people: [],
  };
}
