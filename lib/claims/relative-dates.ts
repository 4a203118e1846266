import { tag } from "@/lib/base/english";
import { formatDay } from "@/lib/base/format";
import { resolveDay } from "./normalise-value";
import type { Wording } from "./wording";

const COUNT = "(?:\\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
const LENGTH = `${COUNT} (?:day|week|month)s?`;
const RELATIVE = new RegExp(
  `(?<![\\w/"“'-])(?:the day (?:before yesterday|after tomorrow)|yesterday|tomorrow|today|tonight|last night|this (?:morning|afternoon|evening)|(?:next|last|this) (?:mon|tues|wednes|thurs|fri|satur|sun)day|${LENGTH} (?:ago|from (?:now|today))|in ${LENGTH}(?:['’]s? time)?(?! from))(?![\\w/'’-]| \\((?:\\d|date ))`,
  "gi",
);
const CLAUSE_BREAK = /[;:.!?]\s|, (?:and|but|so) /;
const HAPPENED =
  /\b(?:\w{2,}[^e\W]ed|agreed|was|were|had|did|met|went|took|sent|made|came|got|gave|began|left|ran|wrote|built|sold|paid|spoke|told|found|fell|rose|grew|broke|won|lost)\b/i;
const AHEAD =
  /\b(?:will|going to|due|scheduled|planned|expected|review|revisit|meet(?:ing)?|deadline|again|back|follow[- ]up|(?:launch|ship|start|begin|end|open|close|expire|arrive|leave|return)(?:e?s)?|go(?:es)? live)\b|['’]ll\b/i;
const HABITUAL = /\b(?:can|could|usually|typically|normally|always|every|each|per|once|twice|times|takes?)\b/i;

/** Whether the words point at one day, given the rest of their clause. */
function namesDay(words: string, before: string, after: string): boolean {
  const clause = `${before} ${after}`;
  // "The last Friday of the month" comes round again, and "the tools of tomorrow" never come.
  if (/\b(?:the|every|each)\s$/i.test(before) && /^(?:next|last)/i.test(words)) return false;
  if (/^to|^yes/i.test(words) && /(?<!\bas|\bend) of\s$|\b(?:than|like|unlike)\s$/i.test(before)) return false;
  if (/^today$/i.test(words)) {
    // With a verb of state, "today" means nowadays.
    const isState = /\b(?:is|are|has|have|do|does|exists?|works?|can(?:not)?)\b|n['’]t\b/i.test(clause);
    return /\b(?:due|by|until|from|effective|starting)\s$/i.test(before) || (!isState && isEvent(clause));
  }
  if (!/^in /i.test(words) || /time$/i.test(words)) return true;
  // "Built in two weeks" is how long it took.
  const own = `${before.split(", ").at(-1)} ${after}`;
  const isPast = HAPPENED.test(own.replace(/\b(?:scheduled|planned|expected|will be \w+)\b/gi, ""));
  return (AHEAD.test(own) || namesOccasion(before)) && !isPast && !HABITUAL.test(clause);
}

/** "Retro in two weeks" and "the audit is in a month" have no verb that could take that long. */
function namesOccasion(before: string): boolean {
  const words = (before.split(", ").at(-1) ?? "").trim().replace(/ (?:is|are)$/, "");
  return (
    words !== "" &&
    words.split(" ").length <= 4 &&
    !tag(`The ${words}`).some(({ pos }) => pos === "VERB" || pos === "AUX" || pos === "PRON")
  );
}

const isEvent = (clause: string): boolean => HAPPENED.test(clause) || AHEAD.test(clause);

/** A text in which words such as "yesterday" are followed by the day that they meant. */
export function pinRelativeDates(text: string, said: string | null): Pick<Wording, "text" | "dates"> {
  const prose = text.replace(/`[^`]*`/g, (code) => "_".repeat(code.length));
  const dates: { words: string; day: string | null }[] = [];
  const pinned = text.replace(RELATIVE, (words: string, at: number) => {
    const before = prose.slice(0, at).split(CLAUSE_BREAK).at(-1) ?? "";
    const after = prose.slice(at + words.length).split(CLAUSE_BREAK)[0] ?? "";
    if (prose[at] === "_" || !namesDay(words, before, after)) return words;
    const day = said && findDay(words.toLowerCase(), said);
    dates.push({ words, day });
    return `${words} (${formatDay(day)})`;
  });
  return { text: pinned, dates: dates.length > 0 ? dates : undefined };
}

function findDay(words: string, said: string): string | null {
  const plain = words
    .replace(/^(?:tonight|this (?:morning|afternoon|evening))$/, "today")
    .replace("last night", "yesterday")
    .replace("the day before yesterday", "2 days ago")
    .replace("the day after tomorrow", "in 2 days")
    .replace(/^(.+) from \w+$/, "in $1")
    .replace(/['’]s? time$/, "");
  return resolveDay(plain, said, false);
}
