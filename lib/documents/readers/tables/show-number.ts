import { SSF } from "@e965/xlsx";

/** A number as a spreadsheet or a chart shows it. `format` is a code such as "0.0%", or a built-in format's number. */
export function showNumber(value: number, format: string | number = "General", date1904 = false): string {
  if (!Number.isFinite(value)) return "";
  // The general format would round a long id to six digits.
  if (format === "General" || !format) return String(Number(value.toPrecision(15)));
  try {
    return SSF.format(format, value, { date1904 });
  } catch {
    return String(value);
  }
}
