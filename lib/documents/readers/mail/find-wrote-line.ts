import { type Attribution, type Quoting, readSentDate, settleDay, TIME } from "./attribution";
import { ADDRESS, personOf } from "./person-of";

/** Lines are found by their shape. These only confirm one that has little of it, and are cut from a name. */
const WROTE =
  /(?<!\p{L})(?:wrote|writes|schrieb|schreef|skrev|a écrit|escribió|ha scritto|escreveu|kirjoitti|napisał\(?a?\)?|napsal\(?a?\)?|написал\(?а?\)?|пишет)(?!\p{L})|写道|寫道/u;
const NAME_WORD = String.raw`(?:\p{Lu}|\p{Lo})[\p{L}\p{M}'’.-]*`;
const NAME = new RegExp(`${NAME_WORD}(?:,? (?:(?:van|von|de|der|da|la|bin|al) )*${NAME_WORD})*`, "u");
const NAME_FIRST = /^\p{Lu}\S* \p{Lu}\S* \p{Ll}/u;
const HANDLE = /^(?!you$)[\p{L}\d._-]+(?: \p{L}+)?$/u;
const MAX_LENGTH = 300;
/** Beside the name, the address and the time: "On", a weekday, "at", "wrote" and the like. */
const MAX_OTHER_WORDS = 8;

/**
 * "On 5 March 2024 at 09:12, Ana <ana@example.test> wrote:" in any language, which mail programs may wrap.
 * `isQuoteAfter` says whether a quote opens after so many of the lines.
 */
export function findWroteLine(
  lines: readonly string[],
  isQuoteAfter: (length: number) => boolean,
  mail: Quoting,
): Attribution | null {
  const length = lines.slice(0, 3).findIndex((line) => !line || /[:：]$|> wrote(?: -+)?$/.test(line)) + 1;
  if (!lines[length - 1]) return null;
  // A sentence that lies just above is not the start of it.
  if (lines.slice(0, length - 1).some((line) => /\p{L}{3}[.!?]$/u.test(line) && !TIME.test(line))) return null;
  const line = lines.slice(0, length).join(" ").replace(/< /g, "<");
  const found = line.length <= MAX_LENGTH ? readLine(line, isQuoteAfter(length), mail) : null;
  const startsHere = length === 1 || /\d{4}|\d[:/.]\d\d|[<@]/.test(lines[0] ?? "");
  const standsAlone = length > 1 && findWroteLine(lines.slice(1), (rest) => isQuoteAfter(rest + 1), mail)?.date;
  return found && startsHere && !standsAlone ? { ...found, length } : null;
}

function readLine(line: string, isQuoteAfter: boolean, mail: Quoting): Omit<Attribution, "length"> | null {
  const address = ADDRESS.exec(line)?.[0];
  const dated = readSentDate(line.replace(ADDRESS, ""));
  const cut = line.replace(dated?.written || "\n", "\n").replace(TIME, "\n");
  const [hasTime, hasVerb] = [TIME.test(line), WROTE.test(line)];
  const isBracketed = address !== undefined && /[<([]\S+@\S+[>)\]]/.test(line);
  const signs = [dated, hasTime, isBracketed, hasVerb].filter(Boolean).length;
  const isEnough = isQuoteAfter ? signs >= 2 || hasVerb : dated && (signs >= 3 || WROTE.test(line.slice(-12)));
  if (!isEnough) return null;
  const name = findName(cut, address, hasVerb);
  const rest = cut.replace(name, "").replace(new RegExp(ADDRESS, "gu"), "");
  const others = rest.match(/\p{L}+/gu) ?? [];
  const speaker = personOf(`${name} <${address ?? ""}>`);
  if (others.length > (dated ? MAX_OTHER_WORDS : 2) || (!speaker && !hasVerb)) return null;
  return { speaker, date: settleDay(dated, mail) };
}

/** Takes the line with a line break where its date and its time were. */
function findName(cut: string, address: string | undefined, hasVerb: boolean): string {
  const pieces = (address ? cut.slice(0, cut.indexOf(address)).replace(/[<([](?:mailto:)?$/, "") : cut).split("\n");
  const candidates = address || pieces.length === 1 ? pieces.slice(-1) : [pieces.at(-1) ?? "", pieces[0] ?? ""];
  for (const [at, piece] of candidates.entries()) {
    const words = piece.replace(WROTE, "").replace(/^[\s,，:.-]+|[\s,，:：-]+$/g, "");
    const quoted = /["“„«] ?([^"“”»]+)/.exec(words)?.[1];
    const name = NAME.exec(words);
    if (quoted) return quoted;
    // Before a date, a lone word is "On" or "Am". With no address or known verb, "with Bo" may be a sentence's.
    const isPlaced = at === 0 ? address || hasVerb || name?.index === 0 : WROTE.test(piece) || NAME_FIRST.test(words);
    if (name && isPlaced) return address ? words.slice(name.index) : name[0];
    if (at === 0 && hasVerb && HANDLE.test(words)) return words;
  }
  return "";
}
