import { readDate } from "../../metadata/read-date";
import { personOf } from "./parse-mail";

/** The lines that introduce an earlier message. `length` is how many they are. */
export type Attribution = { readonly length: number; readonly speaker: string; readonly date: string | null };

const WROTE =
  /^(?:On|Am|Le|El|Il giorno|Op|Em|Den) (.{6,300}?)(?: (?:wrote|a écrit|escribió|ha scritto|escreveu))? ?:$/;
const VERB = /\b(?:wrote|writes|schrieb|schreef|skrev|a écrit|escribió|ha scritto|escreveu)\b|escribió/;
const BARE_WROTE = /^(.{1,100}) (?:wrote|writes):$/;
const UP_TO_TIME =
  /^.*(?:\d:\d\d(?: ?[AP]\.?M\.?)?(?: Uhr)?(?: [+-]\d{4}| \(?(?:GMT|UTC|[A-Z]{1,2}[SD]?T)\b[+\d:-]*\)?)?|\b\d{4}\b(?![\w.]*@)|\d\/\d\d\b),? /i;
const BANNER =
  /^(?:[-_]{2,} ?(?:Original|Forwarded|Ursprüngliche|Weitergeleitete|Message|Mensaje)\b.{0,40}|Begin forwarded message:|[-_]{3,})$/i;
const FROM = /^(?:From|Von|De|Da|Van|Från) ?: ?(.+)/;
const SENT = /^(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Fecha|Inviato|Verzonden|Skickat) ?: ?(.+)/;
const OTHER_HEADER =
  /^(?:To|Cc|Bcc|Subject|Reply-To|Importance|Attachments|An|Betreff|À|Objet|Para|Asunto|A|Oggetto|Aan|Onderwerp|Till|Ämne) ?:/i;

/** "On 5 March 2024, Ana wrote:", which mail programs may wrap. Takes lines without Markdown's marks. */
export function findWroteLine(lines: readonly string[]): Attribution | null {
  for (const length of [1, 2, 3]) {
    if (!lines[length - 1]) return null;
    const line = lines.slice(0, length).join(" ");
    const said = VERB.test(line) && /\d/.test(line) ? WROTE.exec(line)?.[1] : undefined;
    const words = said ?? (length === 1 ? BARE_WROTE.exec(line)?.[1] : undefined);
    if (!words) continue;
    const [when = ""] = UP_TO_TIME.exec(words.replace(/<.*/, "")) ?? [];
    const speaker = personOf(
      words
        .slice(when.length)
        .replace(VERB, "")
        .replace(/^.*, (?=[^,]*$)/, (lead) => (when ? lead : "")),
    );
    return { length, speaker, date: readDate(when || words)?.day ?? null };
  }
  return null;
}

/** The "From:" and "Sent:" lines above a message that Outlook repeats or any program forwards. */
export function findHeaderBlock(lines: readonly string[]): Attribution | null {
  if (!lines[0]) return null;
  const first = lines.findIndex((line) => line && !BANNER.test(line));
  const from = FROM.exec(lines[first] ?? "")?.[1];
  if (!from) return null;
  let length = first + 1;
  let sent = "";
  for (let index = length; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const date = sent ? undefined : SENT.exec(line)?.[1];
    sent = date ?? sent;
    if (date || OTHER_HEADER.test(line)) length = index + 1;
    // A long list of addressees wraps.
    else if (line && !(lines[index - 1] && /[@;]/.test(line))) break;
  }
  const isMail = sent || (length > first + 1 && (first > 0 || from.includes("@")));
  return isMail ? { length, speaker: personOf(from), date: readDate(sent)?.day ?? null } : null;
}
