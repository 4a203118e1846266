import { findValues } from "../values/find-values";
import { rephrase } from "./rephrase";

/** A clause without the remarks around it, and what those said of its value. */
export type Trimmed = {
  readonly core: string;
  readonly was?: string;
  readonly effective?: string;
  readonly change: boolean;
};

const UNSURE =
  /\b(?:if|unless|whether|assuming|provided that|providing|subject to|pending|in case|depending|might|could|would|should|maybe|perhaps|probably|possibly|potentially|likely|unlikely|tentative(?:ly)?|hopefully|ideally|apparently|allegedly|reportedly|supposedly|rumou?r\w*|according to|propos(?:ed|als?)|suggest(?:ed|ions?)|hypothetical\w*|for (?:example|instance)|unconfirmed|tb[cd]|wrong(?:ly)?|incorrect(?:ly)?|untrue|false|mistaken(?:ly)?|typo|temporar(?:y|ily)|one-off|just this once|(?:nearly|almost) \w+ed|(?:idea|talk|option|possibility|prospect|thought|question|risk|chance) of|(?:plan|request|motion|bid|attempt|call|push|pressure|option|idea)s? (?:is |was )?to (?:raise|move|cut|change|switch|lower|increase|reduce|replace|extend)|(?:was|were|been) (?:shelved|abandoned|scrapped|voted down|defeated|declined|refused|vetoed)|decided against|(?:week|month|time|day) only|not (?:yet|been|true|approved|agreed|confirmed|final)|rejected|turned down)\b|['’]d\b|\?/i;
/** "Members may borrow six books" is a rule; "the launch may slip" is a guess. */
const MAY = /(?<!\b(?:[Mm]embers|[Ss]taff|[Ee]mployees|[Uu]sers|[Ss]tudents|[Gg]uests|[Cc]ustomers) (?:now )?)\bmay\b/;
const BYGONE =
  /\b(?:used to|previously|formerly|originally|initially|historically|at first|at the time|back (?:in|then)|in the past|last year|years ago|(?:the|our) (?:old|former|previous|original))\b/i;
const DENIED = /\b(?:not|no|never|neither|nor|none|nobody|nothing|cannot)\b(?!-longer)|n['’]t\b/i;

const NEWS =
  /^(?:(?:please )?(?:note|be aware)|(?:a |just a |quick )*(?:reminder|heads[- ]up|update)|(?:good|bad) news|correction|change of plans?|fyi|important|news|decision|agreed|confirmed)(?: that|\s*[:,—–-])?\s+(?!(?:is|are|has|to|of|for)\b)(?<=(?:that|[:,—–-])\s+)/i;
const FACTIVE =
  /^(?:[\p{L}'’]+ ){1,4}?(?:confirm(?:s|ed)|announce[sd]|decided|agreed|resolved|noted)(?: that | (?=the |our ))/iu;
const OLD_VALUE = [
  /,? \(?(?:instead of|rather than|in place of|replacing|succeeding|taking over from|who (?:replaces|succeeds|takes over from)) ([^,;()]+)\)?/i,
  /(?:,| \(| [—–-]) ?(?:(?:up|down|changed|moved|increased|reduced) from|not|no longer|was|previously|formerly|originally) ([^;()]+?)(?:\)|(?=, |;|$))/i,
];
const FROM_NOW =
  /,? ?\b(?:from now on|from here on|going forward|(?:effective|starting) immediately|with immediate effect|these days|as of now|after all)\b,?/i;
const STARTS =
  /\b(?:as of|as from|with effect from|effective(?: from| on)?|starting(?: from| on| in)?|beginning(?: on| in)?|since|^from) (?:the )?/i;
const VAGUE_DAY =
  /^(?:spring|summer|autumn|winter|(?:next|this|last|new) (?:\w+ )??(?:week|month|quarter|year|term|season|sprint|spring|summer|autumn|winter|\w+day)|today|yesterday|20\d\d)\b/i;
const PREAMBLE =
  /^(?:after|following|because|due to|owing to|given|thanks to|despite|with|as|since|to|in (?:light|view|response|order|line|the end)|at (?:the request|last)|on (?:the advice|reflection)|per|by popular|under the new|having|however|unfortunately|finally|meanwhile|currently|for now|overall|so|now that)\b[^,]*(?:,\d[^,]*)*, /i;
/** When or where a change was made, which is no part of what changed. */
const OCCASION =
  /(?:^|,? )(?:(?:at|in|during) (?:the|our|last|this|\w+['’]s) (?:[\w'’]+ ){0,2}?(?:meeting|AGM|review|call|retro|vote|sync)|over the weekend|overnight|yesterday|today|(?:earlier |late )?(?:last|this) (?:week|month|night|morning|\w+day))(?![\w'’]| of\b),?/gi;
const HAPPENED = /\b(?:has|have|was|were|took|went|rose|grew|fell|cut|became|\w+ed (?:to|the|our|from))\b|['’]ve\b/;
const SETTING = /^((?:for|in|on|at|during|under|from) [^,]{1,40}), (.+)$/i;
const AFTERTHOUGHT =
  /(?:, (?!\d{4}\b)| [—–-] (?!\d)|; |: | (?:because|so that|so|since|following|(?<!\b(?:is|are|now|was|were) )due to|owing to|thanks to|given|except|in order to|which|while|although|though|but|as (?:agreed|planned|usual|before|part of|a result|we|it|they|requested)|(?<!look\w* )after (?!\d|\w+ (?:second|minute|hour|day|week|month|year|failed|attempt)|an? (?:hour|day|week|month|year))(?=\S))(?:\b|(?<= ))).*$/i;

/** Questions, guesses, conditions, exceptions and denied reports are nobody's settled word. */
export function isUnsure(sentence: string): boolean {
  const prose = sentence.replace(/`[^`]*`/g, "code").replace(/,? (?:because|so that|so|since) .*$/, "");
  return UNSURE.test(prose) || MAY.test(prose);
}

export const isBygone = (text: string): boolean => BYGONE.test(text);
export const isDenied = (text: string): boolean => DENIED.test(text);

export function trimClause(clause: string): Trimmed {
  let core = clause.replace(/[\s.!;,]+$/, "").replace(/(?<=day),(?= \d| \p{Lu})/u, "");
  let change = /^(?:correction|change of plan)/i.test(core) || FROM_NOW.test(core);
  core = core.replace(NEWS, "").replace(FACTIVE, "").replace(FROM_NOW, " ").trim();

  // "It won't arrive until May" says that it arrives in May, and later than was thought.
  const [, thing, deed, day] = /^(.+?) (?:won['’]t|will not) (?:now )?([\w ]+?) until (.+)$/.exec(core) ?? [];
  if (day) [core, change] = [`${thing} will ${deed} on ${day}`, true];

  core = rephrase(core);

  let was: string | undefined;
  for (const pattern of OLD_VALUE) {
    const found = pattern.exec(core);
    if (!found) continue;
    was = found[1]?.replace(AFTERTHOUGHT, "");
    core = core.replace(pattern, "");
  }
  const { rest, effective } = takeEffectiveDate(core);
  change ||=
    /^(?:after|following|because|due to|owing to|thanks to|with the new|under the new)\b[^,]*, /i.test(rest) ||
    was !== undefined ||
    effective !== undefined;
  core = (HAPPENED.test(rest) ? rest.replace(OCCASION, "").trim() : rest)
    .replace(PREAMBLE, "")
    .replace(
      SETTING,
      (_, setting: string, main: string) => `${main.replace(AFTERTHOUGHT, "")} for ${setting.replace(/^\w+ /, "")}`,
    )
    .replace(
      / \((?!(?:was|see|incl\w*|excl\w*|unchanged|new|updated|confirmed|revised)\b)((?:\p{L}[\p{L}\d]* ?){1,2})\)/gu,
      " for $1",
    )
    .replace(/ \([^()]*\)/g, "")
    .replace(/, (?:who|which|our|the|an?) [^,]+,(?= )/, "")
    .replace(AFTERTHOUGHT, "")
    .replace(/\bno longer\b/i, "no-longer")
    .replace(/\bas well$|\bin addition\b/i, "also")
    .replace(
      / (?:at the moment|at present|for now|in total|onwards?|right now|for the rest of (?:the )?\w+|plus VAT|sharp|or (?:later|newer|higher|above))\b/gi,
      "",
    );
  return { core: core.trim(), was, effective, change };
}

function takeEffectiveDate(text: string): { rest: string; effective?: string } {
  // A closing "from June" says from when; in "from May to June" it is the old value.
  const found =
    STARTS.exec(text) ??
    /(?<=\b(?:to|now|be|is|are|over)\b.* \S+ )from (?:the )?(?!.* (?:to|until) )|\bfrom (?:the )?(?=next |spring|summer|autumn|winter|new )|(?<=\b(?:now|to) .*)(?=(?:this|next) (?:coming )?(?:year|season|term)$)/.exec(
      text,
    );
  if (!found || /\b(?:is|are|be) $/.test(text.slice(0, found.index))) return { rest: text };
  const before = text.slice(0, found.index);
  const after = text.slice(found.index + found[0].length);
  const [value] = findValues(after);
  const isDay = value?.at === 0 && /^(?:date|day)$/.test(value.type);
  const length = isDay ? value.end : (VAGUE_DAY.exec(after)?.[0].length ?? 0);
  const isOldValue = /^from/.test(found[0]) && isDay && findValues(before).at(-1)?.type === value.type;
  if (length === 0 || isOldValue) return { rest: text };
  const rest = `${before.replace(/(?:,| for)? ?$/, "")} ${after.slice(length).replace(/^(?: onwards?)?,? ?/, "")}`;
  return { rest: rest.trim(), effective: after.slice(0, length) };
}
