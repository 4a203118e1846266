import { capitalise } from "@/lib/base/format";
import { contentWords } from "@/lib/base/note-words";
import { resolvePerson } from "@/lib/documents/find-people";
import { readAssertion } from "../grammar/read-assertion";
import { textOf } from "../grammar/terms";
import { isDate } from "../normalise-value";
import { findNames, findPerson, PERSON, type Reading, type Setting, withoutStop } from "./reading";
import { isQuestion, isStatement, isTentative, startsWithVerb } from "./sentence-tests";

const ACTION_LABEL =
  /^(?:(?:action(?: items?)?(?: [\d.]+)?|ai|to-?do|next steps?|follow[- ]up)\s*:|action(?: item)? \d+\.\d+\s*[—–|-]?)\s*/i;

const ASSIGNED = new RegExp(
  `^(${PERSON})(?: (?:and|&) ${PERSON})? (to|will|agreed to|volunteered to|is going to) (.+)`,
  "u",
);
const OWNER_FIRST = new RegExp(`^\\[?(${PERSON})\\]?(?::| [—–-]|(?<=\\])) (.+)`, "u");
const OWNER_LAST = new RegExp(
  `(?:\\((?:[Oo]wner: )?|[—–-] |[Oo]wner: |(?=@))(${PERSON})[,)]?[^()]{0,25}\\)?\\.?$`,
  "u",
);
const PROMISE = /^I(?:['’]ll| will) (?!say|note|admit|add that|just|point|mention|be\b)(.+)/;

const STATE = "(done|completed?|finished|✅|✔️?)|(dropped|cancell?ed|abandoned|won['’]t do|no longer needed)";
const STATE_FIRST = new RegExp(`^(?:\\[|(?=[✅✔]|[^:]{4,16}:))(?:${STATE})[\\]:]? (?=\\S)`, "iu");
const STATE_LAST = new RegExp(`(?: [([]| [—–-] |: | (?=[✅✔]))(?:${STATE})[)\\]]?\\.?$`, "iu");

/** A task that someone took on, or that stands in a list of tasks, and how it stands. */
export function readAction(sentence: string, opensParagraph: boolean, setting: Setting): Reading | null {
  const [mark, done, dropped] = STATE_FIRST.exec(sentence) ?? STATE_LAST.exec(sentence) ?? [];
  const isUnderDone =
    opensParagraph &&
    setting.paragraph.depth === 1 &&
    /^(?:done|completed)(?: \w+)?:?$/i.test(setting.paragraph.headings.at(-1) ?? "");
  if (!mark && !isUnderDone) return readTask(sentence, opensParagraph, setting);
  const paragraph = { ...setting.paragraph, closed: true };
  const task = readTask(sentence.replace(mark ?? "", ""), true, { ...setting, paragraph });
  return task && { ...task, done: done !== undefined || !dropped, dropped: dropped !== undefined || undefined };
}

function readTask(sentence: string, opensParagraph: boolean, setting: Setting): Reading | null {
  const { paragraph, people } = setting;
  const text = capitalise(sentence.replace(ACTION_LABEL, ""));
  if (isQuestion(text) || !text.includes(" ") || text.endsWith(":")) return null;
  const isListed = opensParagraph && paragraph.depth === 1 && setting.verdict === "action";
  const isMarked = ACTION_LABEL.test(sentence) || (opensParagraph && paragraph.closed === false);
  const due = findDue(text);
  const action = (owner: string | null | undefined, words = text): Reading => {
    return { kind: "action", text: words, owner: owner ?? undefined, due, done: paragraph.closed };
  };

  const [, who = "", link, task = ""] = ASSIGNED.exec(sentence.replace(ACTION_LABEL, "")) ?? [];
  // In a list of tasks, whoever is "to" do something is its owner, however their name looks.
  const presumed =
    (isListed || isMarked) && link === "to" && !startsWithVerb(who) && findNames(who).length > 0 ? who : null;
  const assignee = who && startsWithVerb(task) && !isTentative(text) ? (findPerson(who, people) ?? presumed) : null;
  // "Postgres will hold the queue" assigns nothing, so "will" needs a second sign of a person or a task.
  const isSure = link !== "will" || isListed || isMarked || due || who.includes(" ") || resolvePerson(who, people);
  if (assignee && link === "will" && !isListed && !isMarked && !due && givesValue(text, who)) return null;
  if (assignee && isSure && !/^(?:be|not|have|need)\b/.test(task))
    return action(assignee, sentence.replace(ACTION_LABEL, ""));

  const promised = PROMISE.exec(text)?.[1];
  if (promised && paragraph.speaker && isStatement(`We will ${promised}`) && contentWords(promised).length >= 2) {
    return action(paragraph.speaker, `${paragraph.speaker} will ${promised}`);
  }
  if (!isListed && !isMarked && !(opensParagraph && paragraph.closed && startsWithVerb(text) && !paragraph.link))
    return null;
  if (paragraph.link) return null;
  const named = [OWNER_FIRST, OWNER_LAST].map((pattern) => findPerson(pattern.exec(text)?.[1] ?? "", people));
  const owner = named.find(Boolean) ?? paragraph.speaker;
  return owner || isMarked || startsWithVerb(text) ? action(owner) : null;
}

/** "Bo Lind will lead Heron" and "Heron Mobile will launch in May" set nobody a task. */
function givesValue(text: string, who: string): boolean {
  const found = readAssertion(text);
  const isHolder =
    found?.values[0]?.[0]?.at === 0 &&
    (found.change || /^(?:lead|owner|chair)$/.test(found.predicate?.name ?? "")) &&
    !/ will (?:run|handle|organi|coordinate|manage|look)/.test(text);
  return isHolder || (found !== null && textOf(found.about) === who);
}

function findDue(text: string): string | undefined {
  for (const { 1: rest = "" } of text.matchAll(/\b(?:by|due|before|until):? (?=([^;()]+))/gi)) {
    const words = withoutStop(rest).split(" ");
    for (let count = Math.min(words.length, 4); count > 0; count--) {
      const due = withoutStop(words.slice(0, count).join(" "));
      if (isDate(due)) return due;
    }
  }
  return undefined;
}
