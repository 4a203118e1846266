import { capitalise } from "@/lib/base/format";
import { wordsOf } from "@/lib/base/words";
import { isTalk, type Reading, type Setting, withoutStop } from "./reading";
import { isQuestion, isStatement, isTentative, pointsBack, startsWithVerb } from "./sentence-tests";

const DECISION_LABEL =
  /^(?:(?:\w+ )?(?:decision(?: item)?(?: [\d.]+)?|decided|resolution|resolved|consensus|conclusion|agreed)\s*:|decisions?(?: item)? \d+\.\d+\s*[:—–|-]?)\s*/i;

const DECIDED =
  /\b(?:decided|agreed|resolved|voted) (?:not )?(?:to|that|on|against) |\b(?:we|team|group|board|committee) (?:have |has |also )*(?:chose|chosen|approved|rejected|reversed|amended|settled on|are going with|will go with)\b|\b(?:consensus|decision) (?:is|was) (?:to|that)\b/i;
const COMMITS = /\bwe (?:will|shall|should|must|are going to)\b|\bwe['’]ll\b/i;
const UNDECIDED =
  /(?:\b(?:not|never|no|if|once|until|unless|whether|when|yet to)|n['’]t)\b(?: \S+){0,3} (?:decided|agreed|resolved|voted|consensus|decision|chose|approved)\b/i;
const REASON = /,? (?:because|since(?! \d)|so that|in order to|on the grounds that) (.+)$/i;
const REASON_NEXT =
  /^(?:because|(?:this|that) (?:is|was) because|the reason (?:is|was)(?: that)?|(?:rationale|reason|why)\s*:)\s*/i;
const OVERTURNS = [
  /\b(?:revers(?:e|es|ed|ing)|overturn(?:s|ed)?|supersed(?:e|es|ed)) (?:the|our|that) (?:\w+ )?(?:decision|plan|choice) (?:to|on|of|for) (?:use |adopt )?([^,.;:]+)/i,
  /\b(?:revers(?:e|es|ed|ing)|overturn(?:s|ed)?|supersed(?:e|es|ed)) (?:the|our) (.+?) (?:decision|plan|choice)\b/i,
  /\b(?:instead of|in place of|no longer use|stop using) ([^,.;:]+)/i,
  /\breplace (.+?) (?:with|by)\b/i,
  /\b(?:switch|move|migrate)(?: [\w ]+?)? (?:from|off) (\p{Lu}[^,.;:]*?)(?: to\b|[,.;]|$)/u,
  /\b(?:drop|abandon|not to use|against using) (\p{Lu}[^,.;:]*)/u,
];
const AMENDS =
  /\b(?:amend|modif[yi]|revis|narrow|extend)(?:e?s|e?d|e|ing)? (?:the|our|that) (?:(?:\w+ )?decision (?:to|on|about) (?:use |adopt )?([^,.;:]+)|(.+?) decision\b)/i;

export function readDecision(
  sentence: string,
  opensParagraph: boolean,
  { paragraph, verdict, inRecord }: Setting,
): Reading | null {
  const text = capitalise(sentence.replace(DECISION_LABEL, ""));
  const reason = REASON.exec(text);
  const choice = text.slice(0, reason?.index);
  if (isQuestion(text) || wordsOf(text).length < 3 || (UNDECIDED.test(choice) && !DECISION_LABEL.test(sentence)))
    return null;
  const isListed =
    opensParagraph &&
    !isTalk(paragraph) &&
    verdict === "decision" &&
    (!text.endsWith(":") || !inRecord) &&
    (isStatement(choice.replace(/:$/, ".")) || (startsWithVerb(text) && !isTentative(choice)));
  const isCommitment =
    inRecord &&
    verdict === "decision" &&
    COMMITS.test(choice) &&
    !isTentative(choice) &&
    !text.endsWith(":") &&
    !pointsBack(text);
  const isWorded =
    DECIDED.test(choice) && !isTentative(choice) && wordsOf(text).length <= 60 && !/\b(?:um|uh|I)\b/.test(choice);
  if (!DECISION_LABEL.test(sentence) && !isListed && !isWorded && !isCommitment) return null;
  const rationale = reason?.[1] && withoutStop(reason[1]);
  return { kind: "decision", text, rationale, replaces: findOverturned(choice), amends: findAmended(choice) };
}

export function findOverturned(text: string): string | undefined {
  const named = OVERTURNS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return named?.replace(/ (?:and|but|for|as|from|in favou?r)\b.*/, "");
}

export function findAmended(text: string): string | undefined {
  return AMENDS.exec(text)
    ?.slice(1)
    .find(Boolean)
    ?.replace(/ (?:and|but|so|by|to)\b.*/, "");
}

/** The reason that a sentence gives for the decision before it. */
export function readReason(sentence: string): string | null {
  return REASON_NEXT.test(sentence) ? withoutStop(sentence.replace(REASON_NEXT, "")) || null : null;
}
