import { singular, wordsOf } from "./words";

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/).map(singular));

export const FUNCTION_WORDS = setOf(`
  a an the of on in at to for from with by and or but not no nor as is are was were be been being do does did has have had
  it its this that these those we our us you your i my they their he she his her there here what which who why how when where
  will would can could should may might must if then than so about into over up out all any some each more most very also just
  vs via per re s t`);

/** Words that say what kind of gathering a text records. */
export const MEETING_WORDS = setOf(`
  meeting mtg minutes agenda sync standup retro retrospective kickoff triage huddle weekly daily monthly transcript offsite`);

/** Words that organise notes of any team, and name no subject of their own. */
export const LAYOUT_WORDS = setOf(`
  note summary overview introduction intro background context status update news progress report recap highlight takeaway tldr
  decision decided made consequence outcome conclusion resolution consensus rationale reason motivation goal scope purpose
  action item todo task next step follow followup plan planning timeline schedule scheduled roadmap checklist
  attendance attendee present participant apologies absent regrets role scribe moderator chair facilitator member team other
  question answer q qa faq discussion discussed comment topic issue problem concern risk blocker idea option alternative
  proposal proposed solution approach example detail pro con point thought feedback review recommendation observation
  link reference resource appendix attachment recording video see read reading further related table content footnote
  announcement misc miscellaneous general business aob custom new old open pending active upcoming previous last current future
  before after during today tomorrow yesterday week month year date time duration location call session wrap closing opening
  monday tuesday wednesday thursday friday saturday sunday
  january february march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec
  untitled document doc file page draft copy final readme index text pasted part section work list log title author tag
  owner due why how what source subject warning caveat edit tip important result updated published
  project main major initial known history limitation assumption clarification consideration prior art quote remark
  required needed closed response first second one thing anything else`);

export function isLayoutWord(word: string): boolean {
  const base = singular(word);
  return (
    LAYOUT_WORDS.has(base) || MEETING_WORDS.has(base) || FUNCTION_WORDS.has(base) || /^\d+(st|nd|rd|th)?$/.test(word)
  );
}

/** The words of a text that carry its meaning, in the singular. */
export function contentWords(text: string): string[] {
  return wordsOf(text)
    .map(singular)
    .filter((word) => !FUNCTION_WORDS.has(word));
}
