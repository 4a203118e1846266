import { type Attribution, type Quoting, readSentDate, settleDay, TIME } from "./attribution";
import { PARTICULAR } from "./find-notices";
import { ADDRESS, personOf } from "./person-of";

type Field = { readonly label: string; value: string; end: number };

const FIELD = /^(\p{L}[\p{L}\p{M} ()./-]{0,24}?) ?[:：](?!\/\/) ?(.*)$/u;
const RULE = /^[-_=]{3,}$/;
/** "----- Original message -----" */
const TITLED_RULE = /^[-_]{2,} ?\p{L}[^:]{2,50}?[-_]{2,}$/u;
/** "Begin forwarded message:" */
const LEAD_IN = /^\p{L}[\p{L} ,']{5,40}[:：]$/u;
/** Only one sign among several: a block in a language that is not here is found by the others. */
const FROM =
  /^(?:from|von|de|da|van|från|fra|frá|od|от|отправитель|від|lähettäjä|saatja|feladó|de la|kimden|gönderen|από|מאת|من|差出人|送信元|发件人|寄件者|보낸 사람)$/iu;
const SUBJECT =
  /^(?:subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|emne|ämne|aihe|temat|тема|件名|主题)$/iu;
const SENT =
  /^(?:sent|gesendet|envoyé|enviad[oa]|inviato|verzonden|sendt|skickat|lähetetty|wysłano|отправлено|送信日時|发送时间)/iu;
const PREFIXES = /^(?:\p{L}{1,6} ?[:：] ?|\[[^\]]{1,30}\] ?)+/u;
const MAX_FIELDS = 9;

/**
 * The sender, date, addressees and subject above a message that a reply repeats or forwards, in any language.
 * People type fields too, as for a journey or a meeting, so it takes several signs that they are a mail's.
 */
export function findHeaderBlock(lines: readonly string[], isQuoteStart: boolean, mail: Quoting): Attribution | null {
  const [opening = ""] = lines;
  const isDivided = RULE.test(opening) || TITLED_RULE.test(opening);
  const isLed = isDivided || (isQuoteStart && LEAD_IN.test(opening));
  if (!isLed && !FIELD.test(opening)) return null;
  const fields = listFields(lines, isLed ? 1 : 0, mail);
  const [first] = fields;
  if (!first?.value || fields.length < 2) return null;

  const sent = fields.find(({ value }) => isDate(value));
  const isOwnSubject = (field: Field): boolean => isSubject(field.value, mail);
  // Some programs put the subject and the date first. Any other field above the sender is the writer's own.
  const isLead = (field: Field): boolean =>
    field === sent ||
    isOwnSubject(field) ||
    SUBJECT.test(field.label) ||
    (field === first && TITLED_RULE.test(opening) && fields[1] === sent && !ADDRESS.test(field.value));
  const from = fields.find((field) => FROM.test(field.label) || !isLead(field));
  if (!from || fields.some((field) => field.end > from.end && FROM.test(field.label))) return null;
  const known = [mail.sender, ...mail.to, ...mail.cc];
  const isAddressed = ({ value }: Field): boolean =>
    ADDRESS.test(value) || value.split(";").some((name) => known.includes(personOf(name)));
  const reading = sent ? readSentDate(sent.value) : null;
  const signs: [isPresent: boolean, weight: number][] = [
    [FROM.test(from.label), 2],
    [fields.some(isOwnSubject), 2],
    [TITLED_RULE.test(opening), 1],
    [isLed || isQuoteStart, 1],
    [ADDRESS.test(from.value), 2],
    [!ADDRESS.test(from.value) && isAddressed(from), 1],
    [fields.some((field) => field !== from && isAddressed(field)), 1],
    [fields.some(({ label }) => SUBJECT.test(label) || SENT.test(label)), 2],
    [!sent, -2],
    // Time zones may put it a day ahead, but no more.
    [Date.parse(reading?.day ?? "") - Date.parse(mail.day ?? "") > 86_400_000, -3],
  ];
  if (signs.reduce((sum, [isPresent, weight]) => sum + (isPresent ? weight : 0), 0) < 4) return null;
  return { length: fields.at(-1)?.end ?? 0, speaker: personOf(from.value), date: settleDay(reading, mail) };
}

function listFields(lines: readonly string[], start: number, mail: Quoting): Field[] {
  const fields: Field[] = [];
  let isSpaced = false;
  for (const [index, line] of lines.entries()) {
    if (index < start || !line) continue;
    const last = fields.at(-1);
    const [, label, value = ""] = FIELD.exec(line) ?? [];
    if (!last && TITLED_RULE.test(line)) continue;
    if (last && index > last.end) {
      // Where each field is a paragraph, only what they hold tells the last from the message's first line.
      isSpaced ||= fields.length === 1;
      const isHeader = fields.length < 4 || ADDRESS.test(value) || isSubject(value, mail) || SUBJECT.test(label ?? "");
      if (!isSpaced || !label || !isHeader || (fields.length > 2 && isSubject(last.value, mail))) break;
    }
    // The message may begin with a field of its own, straight after the subject.
    if (last && fields.length >= 4 && SUBJECT.test(last.label) && label && PARTICULAR.test(value) && !isDate(value))
      break;
    if (label && fields.length < MAX_FIELDS && !fields.some((field) => field.label === label)) {
      fields.push({ label, value, end: index + 1 });
    } else if (last && isWrapped(last.value, line, mail)) {
      [last.value, last.end] = [`${last.value} ${line}`, index + 1];
    } else break;
  }
  return fields;
}

/** A list of addressees, or a long subject. */
function isWrapped(value: string, next: string, mail: Quoting): boolean {
  const isList = /[;@]/.test(value) && /;|^\S*@\S*$|^[^:]*<\S+@/.test(next);
  return isList || /[;,<]$/.test(value) || isSubject(`${value} ${next}`, mail);
}

/** Beside the date and the time there may be a weekday, an "at" and a zone. */
function isDate(value: string): boolean {
  const written = value.length < 80 && !ADDRESS.test(value) && readSentDate(value)?.written;
  if (!written) return false;
  const rest = value.replace(written, "").replace(TIME, "");
  return (rest.match(/\p{L}+/gu)?.length ?? 0) <= 4;
}

/** Whether it is what the mail answers or forwards. */
function isSubject(value: string, { subject }: Quoting): boolean {
  const own = subject.replace(PREFIXES, "");
  return own !== "" && own !== subject && value.replace(PREFIXES, "") === own;
}
