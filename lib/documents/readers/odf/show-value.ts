import { attribute, type XmlElement } from "../archive/xml";
import { showNumber } from "../tables/show-number";

const DAY_MS = 86_400_000;
/** The serial number of 1 January 1970. */
const EPOCH = 25_569;
/** Serial numbers are a day out before this, since Excel takes 1900 for a leap year. */
const FIRST_SOUND_DAY = "1900-03-01";

/** A cell's stored value in a format. With none, it is in the plainest for its type. */
export function showValue(cell: XmlElement, format: string | undefined): string {
  const stored = (name: string): string => attribute(cell, name) ?? "";
  const own = format === "General" ? undefined : format;
  const value = Number.parseFloat(stored("value"));
  switch (stored("value-type")) {
    case "date":
      return showDate(stored("date-value"), own);
    case "time":
      return showNumber(toDays(stored("time-value")), own ?? "[h]:mm:ss");
    case "boolean":
      return stored("boolean-value").toUpperCase();
    case "string":
      return stored("string-value");
    case "percentage":
      return own ? showNumber(value, own) : `${showNumber(value * 100)}%`;
    case "currency":
      return own ? showNumber(value, own) : `${showNumber(value)} ${stored("currency")}`.trim();
    default:
      return showNumber(value, own);
  }
}

/** A stored date as the number of days that spreadsheets count. */
export function toSerial(date: string): number {
  return Date.parse(date.includes("T") ? `${date.replace(/Z$/, "")}Z` : date) / DAY_MS + EPOCH;
}

function showDate(stored: string, format: string | undefined): string {
  const [, day = "", time = "00:00:00"] = /^(\d{4}-\d\d-\d\d)(?:T([\d:]{8}))?/.exec(stored) ?? [];
  if (day < FIRST_SOUND_DAY) return day || stored;
  const plainest = time === "00:00:00" ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm";
  const isForDates = /[dmyh]/.test(format?.replace(/"[^"]*"/g, "") ?? "");
  return showNumber(toSerial(`${day}T${time}`), isForDates ? format : plainest) || day;
}

/** From a duration such as "PT36H30M00S". */
function toDays(duration: string): number {
  const [, days = 0, hours = 0, minutes = 0, seconds = 0] = /^P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/.exec(
    duration,
  ) ?? [undefined, Number.NaN];
  return Number(days) + (Number(hours) + (Number(minutes) + Number(seconds) / 60) / 60) / 24;
}
