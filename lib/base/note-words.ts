import { singular, stem, wordsOf } from "./words";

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
const LAYOUT_WORDS = setOf(`
  note pr adjournment welcome arising outstanding observing postpone postponed deferred summary overview introduction intro background context status update news progress report recap highlight takeaway tldr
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
  required needed closed response first second one thing anything else total correspondence motion
  quorum outline`);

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

/** The commonest words of English after its function words, by their stems. Two texts that share one have nothing in common. */
export const EVERYDAY_STEMS: ReadonlySet<string> = new Set(
  [
    ...setOf(`
    about after again ago all already also always another any anybody anyone anything ask asked away back bad because
    before being best better big both bring call came come could day did didn does doesn doing don done down during
    each early else end enough even ever every everybody everyone everything far feel few find first five found four
    get give given glad goes going gone good got great half happen hard having help him hope hour however idea keep
    kind knew know last late later least leave left less let like little long look lot made make many may maybe mean
    mind minute moment month morning much need never new next nice night nobody nothing now off often old once one
    only other own people perhaps please point pretty put quite rather ready really right run said same say see seem
    set since six someone somebody something soon sorry sort start still such sure take talk tell thank them thing
    think though thought three through till time today together told too took try turn two under until use want way
    week well went whatever whether while whole whose why without won wasn aren isn work worth year yes yet afternoon
    evening tomorrow yesterday`),
  ].map(stem),
);

const ACTIONS = /^(?:\S+ ){0,3}?(?:actions?(?: items?| points?)?|to-? ?dos?|next steps?|tasks):?$/i;

/** Whether a heading, or the line that leads into a list, says that tasks follow. */
export function namesActions(label: string): boolean {
  return ACTIONS.test(label);
}
