import { type DateReading, readDate } from "../../metadata/read-date";
import type { Mail } from "./mail";

/** The lines that introduce an earlier message. `length` is how many they are. */
export type Attribution = { readonly length: number; readonly speaker: string; readonly date: string | null };

/** The mail that quotes it. */
export type Quoting = Pick<Mail, "subject" | "sender" | "day" | "to" | "cc">;

/** "9:12 AM", "klo 9.12", "10:00:05 +0100", "10h00". */
export const TIME =
  /(?<![\d.:/])\d\d?[:.h]\d\d(?:[:.]\d\d)?(?![\d/]|\.\d)(?: ?[ap]\.? ?m\b\.?)?(?: Uhr)?(?: [+-]\d\d:?\d\d)?(?: \(?(?:(?:GMT|UTC)[+\d:-]*|(?:[CEMPW]E?[SD]?T|BST|IST|JST|MES?Z|AE[SD]T)\b)\)?)?/iu;

const WEEK_MS = 7 * 24 * 3600 * 1000;
const SHORT_DATE = /(?<![\d./-])\d\d?([./-])\d\d?\1\d\d(?![\d/-]|\.\d)/;

/** Older programs write the year in two digits, which elsewhere might be no date at all. */
export function readSentDate(text: string): DateReading | null {
  const [short] = SHORT_DATE.exec(text) ?? [];
  const reading = readDate(text) ?? (short ? readDate(short.replace(/\d\d$/, "20$&")) : null);
  return reading && { ...reading, written: text.includes(reading.written) ? reading.written : (short ?? "") };
}

/** Of the two days that "03/04/2025" could be, one may lie after the mail that quotes it, or just before it. */
export function settleDay(reading: DateReading | null, { day: latest }: Quoting): string | null {
  if (!reading?.either || !latest) return reading?.day ?? null;
  const possible = reading.either.filter((day) => day <= latest);
  const recent = possible.find((day) => Date.parse(latest) - Date.parse(day) <= WEEK_MS);
  return (possible.length === 1 ? possible[0] : recent) ?? null;
}
