import { canBeVerb } from "@/lib/base/english";
import { capitalise } from "@/lib/base/format";
import { wordsOf } from "@/lib/base/words";
import { hasNameShape, looksLikeName } from "@/lib/documents/find-people";
import { resolvePerson } from "@/lib/documents/resolve-person";
import { isDate } from "../normalise-value";
import { isHedged, isTalk, type Reading, type Setting } from "./setting";

const LABEL =
  /^(?:action(?: items?)?(?: [\d.]+)?|to-?do|ai)\s*:\s*|^(?:ACTION|AI|TODO) (?=\p{Lu})|^action(?: item)? \d+\.\d+\s*[—–|-]?\s*/iu;
const NAME = "@?\\p{L}[\\p{L}\\p{M}\\d'’_-]*(?: \\p{Lu}[\\p{L}\\p{M}'’-]*){0,2}";
const ASSIGNED = new RegExp(
  `^(${NAME})(?:(?:,| and| &) (?=[\\p{Lu}@])${NAME})* (to|will|agreed to|volunteered to|is going to) (\\p{Ll}+) `,
  "u",
);
const OWNER = new RegExp(`^\\P{L}{0,4}?(${NAME})(?::| [—–-]|\\]) |(?:\\(|[—–-] |(?=@))(${NAME})\\)?\\.?$`, "u");
const PROMISE = /^(?:I['’]ll|I will|will) (\p{Ll}+) \S+ \S/u;
/** A mark of how a task stands, at its start or its end. */
export const STATE =
  /^(?:[✅✔]\ufe0f? |(?:done|dropped): )|(?: [([]| [—–-] |: | (?=[✅✔]))(?:done|completed?|✅|✔\ufe0f?|dropped|cancell?ed)[)\]]?\.?$/iu;
/** A longer remark is speech, in which "I'll share my screen" sets no task. */
const MAX_REMARK = 160;

/** A task that is marked as one, or that someone on the roster plainly took on. */
export function readAction(sentence: string, opens: boolean, setting: Setting): Reading | null {
  const { paragraph, source, frame, listed } = setting;
  const state = STATE.exec(sentence)?.[0] ?? "";
  const text = sentence.replace(LABEL, "");
  const isBoxed = opens && !paragraph.continued && paragraph.closed !== undefined && !paragraph.struck;
  const isListed = opens && listed === "action" && paragraph.depth > 0 && !paragraph.link && frame.minuted;
  const isMarked = text !== sentence || isBoxed || /^(?:done|dropped):/i.test(state);
  if (!/\p{L}/u.test(text) || text.endsWith(":") || (!isMarked && (isHedged(text) || (!frame.minuted && !source.date))))
    return null;

  const due = findDue(text);
  const task = text.replace(STATE, "");
  const assignee = findAssignee(task, isMarked || isListed || due !== undefined, setting);
  if (!isMarked && !assignee && !(isListed && wordsOf(text).length > 2)) return null;
  const named = OWNER.exec(task)?.slice(1).find(Boolean) ?? "";
  const owner =
    assignee ??
    resolvePerson(named, source.people) ??
    (looksLikeName(named) && isFirstName(named) ? named : (paragraph.speaker ?? findAuthor(task, setting)));
  const dropped = /dropped|cancel/i.test(state);
  return {
    kind: "action",
    text: capitalise(text),
    owner,
    due,
    dropped,
    done: !dropped && (state !== "" || paragraph.closed),
  };
}

/** What a task's status field says. */
export function readState(state: string): Pick<Reading, "done" | "dropped"> {
  return {
    done: /^(?:done|complete|closed|yes|✅)/i.test(state),
    dropped: /^(?:dropped|cancel|abandon|won['’]t)/i.test(state),
  };
}

const isFirstName = (name: string): boolean => /^\p{Lu}\p{Ll}/u.test(name);

/** In a text without speakers, a sentence that opens with "I" is its author's, unless it is quoted from elsewhere. */
function findAuthor(text: string, { paragraph, source: { author, people } }: Setting): string | undefined {
  if (!author || paragraph.quoted || paragraph.repeated || !/^I[ '’]/.test(text)) return undefined;
  // In a conversation, words with no speaker are not those of whoever saved it.
  if (people.length > 0 && (paragraph.said || paragraph.sentences[0]?.place?.time)) return undefined;
  return resolvePerson(author, people) ?? (hasNameShape(author) ? author : undefined);
}

/** Someone who is on no roster owns a task only where there is a second sign that it is one. */
function findAssignee(text: string, isLikely: boolean, setting: Setting): string | undefined {
  const { paragraph, source, frame } = setting;
  const isSpeech = isTalk(paragraph) && paragraph.end - paragraph.start > MAX_REMARK;
  const promiser = paragraph.speaker ?? findAuthor(text, setting);
  const [, promised] = (promiser && !paragraph.repeated && PROMISE.exec(text)) || [];
  // In considered prose, "I will explain" sets no task.
  const isProse = paragraph.written || !frame.minuted;
  if (promised) return !isSpeech && isDeed(promised) && (isLikely || !isProse) ? promiser : undefined;
  const [, who = "", link, verb = ""] = ASSIGNED.exec(text) ?? [];
  if (!who || isSpeech || !isDeed(verb)) return undefined;
  const isPresumed =
    isLikely || (link !== "will" && looksLikeName(who) && paragraph.depth > 0 && source.people.length === 0);
  const isShaped = hasNameShape(who.replace(/^@/, "")) && /^[\p{Lu}@]/u.test(who) && !canBeVerb(who);
  return (
    resolvePerson(who, source.people) ??
    (isPresumed && isShaped && (link !== "will" || looksLikeName(who)) ? who.replace(/^@/, "") : undefined)
  );
}

const isDeed = (verb: string): boolean => canBeVerb(verb) && !/^(?:be|have|need|say|just|not)$/.test(verb);

export function findDue(text: string): string | undefined {
  for (const { 1: rest = "" } of text.matchAll(/\b(?:by|due|before):? (?=([^;()]+))/gi)) {
    const words = rest.split(" ");
    for (let count = Math.min(words.length, 4); count > 0; count--) {
      const due = words
        .slice(0, count)
        .join(" ")
        .replace(/[.,!]+$/, "");
      if (isDate(due)) return due;
    }
  }
  return undefined;
}
