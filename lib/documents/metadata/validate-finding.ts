import { abridge } from "@/lib/base/format";
import type { Finding } from "@/lib/sources/findings";
import { readDate } from "./read-date";

const PLACEHOLDER_TITLE =
  /^(?:(?:untitled|unbenannt|sans titre|no title|\(anonymous\)|title|unknown|none|(?:new |word )?document|(?:powerpoint[ -])?pr[eä]sentation(?: powerpoint)?|slide|book|sheet)(?: (?:document|presentation|spreadsheet|page))?[ -]?\d{0,2}|microsoft (?:word|powerpoint|excel) - .*|\S*\.(?:docx?|pptx?|xlsx?|pdf|rtf|odt|dvi|tex|indd|qxd|tmp)|\{\{.*\}\}|[^\p{L}\d]*)$/iu;
const PLACEHOLDER_AUTHOR =
  /^(?:admin(?:istrator)?|(?:microsoft |windows )?(?:office )?user|owner|author|unknown(?: author)?|un-named|\(?anonymous\)?|none|default|root|pc|dell|hp|lenovo|python-\w+|openpyxl|sheetjs|apache poi|pptxgenjs|https?:.*|\{\{.*\}\}|\P{L}*)$/iu;
/** Zero on the clocks of Unix, DOS, Excel and Apple, a day either side for time zones. */
const EPOCH = /^(?:1899-12-3[01]|19(?:00|04|70|80)-01-0[12]|19(?:69|79)-12-31)$/;
/** The creation stamps of the blank files that Excel, PowerPoint and common libraries start from. */
const TEMPLATE =
  /^(?:2006-09-16T00:00:00|2006-08-16T00:00:00|2015-06-05T18:1[79]:\d\d|2013-12-23T23:15:00|2013-01-27T09:1\d:\d\d)/;
const YEAR_MS = 366 * 24 * 3600 * 1000;

/** A candidate in its stored form, with a `fault` when it should not be believed. */
export function validateFinding(finding: Finding): Finding {
  const value = abridge(finding.value.replace(/[\p{Cc}\p{Cs}]/gu, " "), 200);
  const faulty = (fault: string): Finding => ({ ...finding, value, fault });
  if (value.includes("\ufffd")) return { ...faulty("Its encoding is wrong."), value: value.replaceAll("\ufffd", "?") };
  if (finding.field === "title") {
    const isPlaceholder =
      finding.origin === "metadata"
        ? PLACEHOLDER_TITLE.test(value)
        : /^(?:untitled(?: document)?|slide \d+|)$/i.test(value);
    return isPlaceholder && finding.origin !== "name" ? faulty("It is a placeholder.") : { ...finding, value };
  }
  if (finding.field === "author") {
    if (PLACEHOLDER_AUTHOR.test(value)) return faulty("It is a placeholder.");
    const name = value.replace(/^by | ?\(https?:[^()]*\)/gi, "");
    return name.length > 120 ? faulty("It is too long to be a name.") : { ...finding, value: name };
  }
  const { day, fault = "It is not a whole date." } = readDate(value) ?? {};
  if (!day) return faulty(fault);
  if (EPOCH.test(day) || TEMPLATE.test(value)) return { ...faulty("It is a program's default."), value: day };
  if (Date.parse(day) > Date.now() + 5 * YEAR_MS) return { ...faulty("It lies far in the future."), value: day };
  return { ...finding, value: day };
}
