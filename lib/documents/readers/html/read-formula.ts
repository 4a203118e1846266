import { toScript } from "@/lib/base/scripts";
import { type HtmlElement, isElement, textIn } from "./element";

/** MathML on one line, in which no power, index or denominator runs into the number before it. */
export function readFormula(element: HtmlElement): string {
  const parts = element.children.filter(isElement).map(readFormula);
  const [first = "", second = "", third = ""] = parts;
  const grouped = (part: string): string => (/^[\p{L}\d.]+$/u.test(part) ? part : `(${part})`);
  switch (element.name) {
    case "msup":
    case "mover":
      return first + toScript(second, "super", first);
    case "msub":
    case "munder":
      return first + toScript(second, "sub", first);
    case "msubsup":
    case "munderover":
      return first + toScript(second, "sub", first) + toScript(third, "super", second);
    case "mfrac":
      return ` ${grouped(first)}/${grouped(second)}`;
    case "msqrt":
      return `√${grouped(parts.join(""))}`;
    case "mroot":
      return `${toScript(second, "super", "")}√${grouped(first)}`;
    default:
      return parts.length > 0 ? parts.join(/^mt(?:able|r)$/.test(element.name) ? " " : "") : textIn(element).trim();
  }
}
