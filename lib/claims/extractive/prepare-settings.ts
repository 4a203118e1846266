import { groupBy, unique } from "@/lib/base/collections";
import { remember } from "@/lib/base/remember";
import type { Paragraph } from "@/lib/documents/paragraph";
import type { NumberedSentence, SourceContext } from "../candidate";
import { type Frame, findScope, findTitleMention } from "../find-scope";
import { findSubjectName, namesMeeting } from "../subject-names";
import { findNames, type Setting } from "./reading";

/** A function that gives each paragraph of a chunk its setting. */
export function prepareSettings(
  source: SourceContext,
  frame: Frame,
  sentences: readonly NumberedSentence[],
): (paragraph: Paragraph) => Setting {
  const { people, title } = source;
  const names = new Set(
    sentences.flatMap(({ text }) => findNames(text).flatMap(({ name, at }) => (at > 0 ? [name] : []))),
  );
  const paragraphs = unique(sentences.map(({ paragraph }) => paragraph));
  const scopeOf = remember((headings) => findScope(frame, headings.split("\n"), people));
  const intros = findIntroductions(paragraphs);
  // A label that comes round again under one heading belongs to each of a run of items, not to the heading.
  const fieldOf = (paragraph: Paragraph): string | undefined => {
    const label = /^[\p{L} -]{2,30}: /u.exec(paragraph.sentences[0]?.text ?? "")?.[0];
    return label && !paragraph.cells
      ? [label, intros.get(paragraph), scopeOf(paragraph.headings.join("\n")).scope].join("\n")
      : undefined;
  };
  const fields = groupBy(paragraphs, fieldOf);
  const isRepeatedField = (paragraph: Paragraph): boolean => (fields.get(fieldOf(paragraph) ?? "")?.length ?? 0) > 1;
  const inRecord = frame.subject?.type === "decision";
  // What an accepted record proposes is what it decides.
  const isAccepted = sentences.some(({ text }) => /^(?:status: )?(?:accepted|approved)\b.{0,20}$/i.test(text));
  const isRuling = ({ headings, depth }: Paragraph): boolean =>
    inRecord &&
    depth === 0 &&
    headings.some((heading) => DECISIONS.test(heading) || (isAccepted && /^proposal$/i.test(heading)));
  const meetingAbout = frame.subject || !frame.headed ? null : findTitleMention(title);
  return (paragraph) => {
    const intro = intros.get(paragraph) ?? "";
    const found = scopeOf(paragraph.headings.join("\n"));
    // "Staging:" above a list says what its items are about, as a heading would.
    const label = intro.split(" ").length <= 3 ? findSubjectName(intro) : null;
    const scope = label ?? found.scope;
    // In minutes or deep in a document, a bare "Status:" is that of some item, and not of what the title names.
    const isBroad = scope === frame.subject?.name && (paragraph.headings.length > 1 || namesMeeting(title));
    const isStray = isBroad && /^status: /i.test(paragraph.sentences[0]?.text ?? "");
    return {
      ...{ paragraph, people, scope, meetingAbout, antecedent: null, minuted: frame.minuted },
      verdict: isRuling(paragraph) ? "decision" : findVerdict(paragraph, intro),
      inRecord,
      supposed: found.supposed || isStray || isRepeatedField(paragraph) || scopeOf(intro).supposed,
      context: [intro, ...paragraph.headings.slice(-2), frame.headed ? title : ""].join(" "),
      said: paragraph.repeated?.date ?? source.date,
      isName: (words) => names.has(words) || words === scope || title.split(" ").includes(words),
    };
  };
}

const DECISIONS =
  /^(?:(?:summary of |the |key |main |final )?(?:decisions?|resolutions?)(?: (?:made|taken|outcomes?|items?|log|summary))?|agreed|outcomes?)(?: ?(?:\/|&|and) ?(?:actions?|next steps)\b.*)?$/i;
const ACTIONS =
  /^(?:\w+ )?(?:actions?(?: items?| points?| required| needed)?|to-?dos?|next steps?|follow[- ]ups?|tasks)(?: ?(?:\/|&|and) ?decisions?\b.*)?$/i;

function findVerdict({ headings, depth }: Paragraph, intro: string): Setting["verdict"] {
  const labels = [depth === 1 ? intro : "", headings.at(-1) ?? ""].map((label) => label.replace(/^[\d.]+ |:$/g, ""));
  const label = labels.find((one) => DECISIONS.test(one) || ACTIONS.test(one));
  return label ? (DECISIONS.test(label) ? "decision" : "action") : null;
}

/** For each list item, the words that lead into its list: its parent item, or a line that ends in a colon. */
function findIntroductions(paragraphs: readonly Paragraph[]): Map<Paragraph, string> {
  const intros = new Map<Paragraph, string>();
  const open: Paragraph[] = [];
  for (const paragraph of paragraphs) {
    const depth = paragraph.cells ? 1 : paragraph.depth;
    const parent = open.slice(0, depth).findLast(Boolean);
    const words = parent?.sentences.at(-1)?.text ?? "";
    const isIntro = parent?.headings.at(-1) === paragraph.headings.at(-1) && /[^.!?]$/.test(words);
    if (isIntro) intros.set(paragraph, words.replace(/[:：]$/, ""));
    open.length = depth;
    open[depth] = paragraph;
  }
  return intros;
}
