import { z } from "zod";

export const Day = z.iso.date("must be a date such as 2024-03-05").regex(/^[12]/, "must be a date such as 2024-03-05");

/** "YYYY-MM-DD", or null when the calendar has no such day. */
export function toDay(year: number | string, month: number | string, day: number | string): string | null {
  const written = [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  return Day.safeParse(written).success ? written : null;
}

/** A date written year first, with any of the usual separators or none. */
export function findDateInName(name: string): string | null {
  const found = [...name.matchAll(/(?<!\d)((?:19|20)\d\d)(?:([-._/ ])(\d\d?)\2(\d\d?)|(\d\d)(\d\d))(?!\d)/g)].at(-1);
  return found ? toDay(found[1] ?? "", found[3] ?? found[5] ?? "", found[4] ?? found[6] ?? "") : null;
}
