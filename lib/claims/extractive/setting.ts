import { isLayoutWord, namesActions } from "@/lib/base/note-words";
import { wordSet, wordsOf } from "@/lib/base/words";
import type { Paragraph } from "@/lib/documents/paragraph";
import type { Candidate, SourceContext, Subject } from "../candidate";
import type { Frame } from "../find-frame";
import { listTitles } from "../list-titles";
import { withoutDate } from "../subject-names";

/** What a sentence's rules know of its surroundings. */
export type Setting = {
  readonly paragraph: Paragraph;
  readonly source: SourceContext;
  readonly frame: Frame;
  /** The matters that it lies under, narrowest first. */
  readonly titles: readonly Subject[];
  /** Its heading, or the line that leads into its list, says that decisions or actions follow. */
  readonly listed: "decision" | "action" | null;
  /** That heading or line marks it as an option, an example or history. */
  readonly supposed: boolean;
};

/** A candidate before it is tied to its sentences. */
export type Reading = Omit<Candidate, "sentences">;

const DECISIONS = /^(?:\p{L}+ ){0,2}?(?:decisions?|resolutions?)(?: (?:made|taken|outcomes?|items?|log))?$|^agreed$/iu;
const SUPPOSED = /^(?:\w+ ){0,2}(?:propos(?:als?|ed)|options?|alternatives?|ideas?|examples?|history|rejected)\b/i;
const HEDGE = /\?|\b(?:maybe|might|perhaps|probably|possibly|could|would|if|unless|whether|not sure)\b/i;
/** Words in a meeting's title that say who met, and not what about. */
const BODIES = wordSet("committee board council staff group club annual");

/** A question, a guess or a condition settles nothing. */
export const isHedged = (text: string): boolean => HEDGE.test(text);

export const isTalk = ({ speaker, written }: Paragraph): boolean => speaker !== undefined && !written;

/** `intro` is the line that leads into the paragraph's list. */
export function findSetting(paragraph: Paragraph, intro: string, source: SourceContext, frame: Frame): Setting {
  const labels = [intro, paragraph.depth <= 1 ? (paragraph.headings.at(-1) ?? "") : ""].map((label) =>
    label.replace(/^[\d.]+ |:$/g, ""),
  );
  const [decides, assigns] = [labels.some((label) => DECISIONS.test(label)), labels.some(namesActions)];
  // A decision record may give its decision in parts, each under a heading of its own.
  const isPart = !frame.minuted && paragraph.depth === 0 && paragraph.headings.some((one) => /^decision$/i.test(one));
  return {
    paragraph,
    source,
    frame,
    titles: listTitles(paragraph, source.people),
    listed: assigns ? "action" : decides || isPart ? "decision" : null,
    supposed: [intro, paragraph.headings.at(-1) ?? "", source.title].some((label) => SUPPOSED.test(label)),
  };
}

/** What "the budget" is the budget of: the matter in hand, else what the title names, as in "Heron weekly sync". */
export function findScope({ titles, frame, source }: Setting): Subject | null {
  const [matter] = titles;
  if (frame.titled && (!matter || !frame.minuted) && frame.subject?.weight) return frame.subject;
  if (matter || !frame.minuted || source.name.includes(source.title)) return matter ?? null;
  const words = withoutDate(source.title).split(/[\s:,—–]+/);
  const name = words.filter(
    (word) => /^\p{Lu}/u.test(word) && !wordsOf(word).every((one) => isLayoutWord(one) || BODIES.has(one)),
  );
  return name.length > 0 ? { name: name.join(" "), type: "term", weight: 1 } : null;
}
