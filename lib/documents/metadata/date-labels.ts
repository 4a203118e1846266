import { singular, withoutAccents, wordSet, wordsOf } from "@/lib/base/words";

const setOf = (words: string): ReadonlySet<string> => wordSet(withoutAccents(words));

const DATE = setOf(`date dated when datum dato fecha data dátum päivämäärä päiväys pvm kuupäev tarih tarihi tanggal ngày
  дата ημερομηνία תאריך التاريخ تاريخ 날짜 일자 일시 작성일 日付 日期 日時 作成日 発行日 開催日`);
/** What a text is, or is the record of. */
const KIND = setOf(`letter document doc memo memorandum note minute report notice statement invoice receipt quote
  quotation decision meeting call session interview version
  brief schreiben schreibens dokument bericht protokoll rechnung sitzung besprechung beleg
  lettre courrier rapport facture réunion séance carta documento informe factura reunión acta fatura reunião relatório
  lettera fattura riunione verbale vergadering verslag factuur brev faktura møde møte möte referat
  pisma dokumentu faktury spotkania письма документа`);
/** What is done to a text to bring it about. */
const MAKING = setOf(`created creation written prepared issue issued published publication posted recorded held sent
  erstellt erstellung ausstellung ausgestellt verfasst veröffentlicht émission rédaction fait publié emisión publicación
  emissão emissione opgesteld utstedt udstedt utfärdad wystawienia vystavení`);
const CHANGING = setOf("updated modified revised edited aktualisiert actualizado");
const LINKING = setOf(
  "of the this on and time der des vom am uhrzeit und de du la le d l et heure del y hora da do di della van",
);
/** A date beside one of these is somebody's birth, or lies ahead. */
const OTHER_DAY = setOf(`birth born dob due deadline expiry expire expired expiration valid until till effective renewal
  next geburtsdatum geboren geb fällig frist gültig bis né née naissance échéance jusqu nacimiento nacido nacida
  vencimiento hasta nascimento vencimento nascita nato nata scadenza geboortedatum vervaldatum født född frist`);

const JOINED = /^(.+?)(?:s|e|n)?(datum|dato)$/;

function listWords(label: string): string[] {
  // Scripts without spaces have a label in one piece.
  const whole = withoutAccents(label.trim());
  return DATE.has(whole) ? [whole] : wordsOf(label).map(withoutAccents);
}

const isIn = (set: ReadonlySet<string>, word: string): boolean => set.has(word) || set.has(singular(word));

/** Germanic languages join a label into one word, as in "Rechnungsdatum". */
function isJoinedLabel(word: string): boolean {
  const [, head] = JOINED.exec(word) ?? [];
  return head !== undefined && [head, `${head}e`].some((part) => KIND.has(part) || MAKING.has(part));
}

/**
 * Whether a label is that of the text's own date: "Letter date", "Date of meeting", "Issued on". Any word that is not
 * about the text itself makes it the date of something else: "Launch date", "Date of birth", "Date of last meeting".
 */
export function labelsOwnDate(label: string): boolean {
  const words = listWords(label);
  const dates = (word: string): boolean =>
    DATE.has(word) || MAKING.has(word) || CHANGING.has(word) || isJoinedLabel(word);
  const fits = (word: string, at: number): boolean =>
    dates(word) || isIn(KIND, word) || LINKING.has(word) || (word === "last" && CHANGING.has(words[at + 1] ?? ""));
  return words.some(dates) && words.every(fits);
}

/** Whether the words before a date show that it is of something other than the text. */
export function namesOtherDay(before: string): boolean {
  const words = listWords(before).filter((word) => !LINKING.has(word) && !/^(?:by|is|\p{L}+day)$/u.test(word));
  const [last = "", second = ""] = words.toReversed();
  const isLabel = DATE.has(last) || JOINED.test(last) || /\bdate of /i.test(before);
  const isOther = isIn(OTHER_DAY, last) || (isIn(OTHER_DAY, second) && isIn(KIND, last));
  return isOther || (isLabel && !labelsOwnDate(before));
}
