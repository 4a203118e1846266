import { attribute, childElements, children, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Styles } from "./styles";

/** The conditions on a sign, and the one by which LibreOffice means any number. */
const SECTION = /^value\(\)(?:[<>]?=?0|<=1\.7\d*E\+308)$/i;
/** Excel allows no more. */
const MOST_DIGITS = 30;

/** A data style as one of Excel's format codes, so that one function shows the numbers of both. */
export function toFormatCode(name: string | undefined, styles: Styles): string | undefined {
  const style = styles.find("data", name);
  if (!style) return undefined;
  // A style hands positive numbers, and then negative ones, to others, in the order of a code's sections.
  const others = children(style, "map")
    .filter((map) => SECTION.test(attribute(map, "condition") ?? ""))
    .flatMap((map) => styles.find("data", attribute(map, "apply-style-name")) ?? []);
  return [...others, style]
    .map((one) =>
      childElements(one)
        .map((part) => spell(part, one))
        .join(""),
    )
    .join(";");
}

function spell(part: XmlElement, style: XmlElement): string {
  const isLong = attribute(part, "style") === "long";
  switch (nameOf(part)) {
    case "number":
      return attribute(part, "decimal-places") || nameOf(style) !== "number-style" ? spellNumber(part) : "General";
    case "scientific-number":
      return `${spellNumber(part)}E+00`;
    case "fraction":
      return "# ??/??";
    case "text":
    case "currency-symbol":
      return spellText(textOf(part), nameOf(style));
    case "text-content":
      return "@";
    case "year":
      return isLong ? "yyyy" : "yy";
    case "month":
      return (isTrue(attribute(part, "textual")) ? "mmm" : "m") + (isLong ? "m" : "");
    case "day":
      return isLong ? "dd" : "d";
    case "day-of-week":
      return isLong ? "dddd" : "ddd";
    case "hours":
      return attribute(style, "truncate-on-overflow") === "false" ? "[h]" : isLong ? "hh" : "h";
    case "minutes":
      return "mm";
    case "seconds":
      return "ss";
    case "am-pm":
      return "AM/PM";
    default:
      return "";
  }
}

function spellNumber(part: XmlElement): string {
  const decimals = Math.min(MOST_DIGITS, Math.max(0, Number(attribute(part, "decimal-places")) || 0));
  const thousands = Math.round(Math.log10(Number(attribute(part, "display-factor")) || 1) / 3);
  const whole = isTrue(attribute(part, "grouping")) ? "#,##0" : "0";
  return whole + (decimals > 0 ? `.${"0".repeat(decimals)}` : "") + ",".repeat(Math.max(0, thousands));
}

/** Outside quotes, a per cent sign also multiplies by 100. */
function spellText(text: string, kind: string): string {
  if (/^[-/: ]*$/.test(text)) return text;
  const quoted = `"${text.replaceAll('"', "")}"`;
  return kind === "percentage-style" ? quoted.replace("%", '"%"').replaceAll('""', "") : quoted;
}
