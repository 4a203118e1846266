import { toScript } from "@/lib/base/scripts";
import { child, childElements, children, descendants, nameOf, textOf, type XmlElement } from "../archive/xml";
import { isOn, valueAt } from "./properties";

/** Constructs whose meaning lies in a layout that one line cannot give. */
const LAID_OUT = ["m", "acc", "bar", "groupChr", "borderBox", "phant", "sPre"];

/** An equation on one line, or null if it cannot be set on one. */
export function readEquation(equation: XmlElement): string | null {
  const isFormatted = ["strike", "dstrike", "vanish"].some((name) => descendants(equation, name).some(isOn));
  const isStacked = descendants(equation, "fPr").some((fraction) => valueAt(fraction, "type") === "noBar");
  if (isFormatted || isStacked || LAID_OUT.some((name) => descendants(equation, name).length > 0)) return null;
  return write(equation);
}

function write(xml: XmlElement): string {
  const part = (name: string): string => children(xml, name).map(write).join("");
  const scripts = (): string => writeScript(part("sub"), "sub") + writeScript(part("sup"), "super");
  switch (nameOf(xml)) {
    case "t":
      return textOf(xml);
    case "del":
    case "moveFrom":
      return "";
    case "f":
      // The space keeps a whole number before it apart.
      return ` ${enclose(part("num"))}/${enclose(part("den"))} `;
    case "sSub":
    case "sSup":
    case "sSubSup":
      return part("e") + scripts();
    case "rad":
      return `${writeScript(part("deg"), "super").replace(/^./, " $&")}√(${part("e")})`;
    case "nary":
      return `${valueAt(xml, "naryPr", "chr") ?? "∫"}${scripts()} ${part("e")}`;
    case "limLow":
      return part("e") + writeScript(part("lim"), "sub");
    case "limUpp":
      return part("e") + writeScript(part("lim"), "super");
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "eqArr":
      return children(xml, "e").map(write).join("; ");
    case "d": {
      const marks = child(xml, "dPr");
      const inner = children(xml, "e").map(write);
      return `${valueAt(marks, "begChr") ?? "("}${inner.join(valueAt(marks, "sepChr") ?? "|")}${valueAt(marks, "endChr") ?? ")"}`;
    }
    default:
      return childElements(xml).map(write).join("");
  }
}

function enclose(term: string): string {
  return /^(?:[\d.]+|\p{L})$/u.test(term) ? term : `(${term.trim()})`;
}

function writeScript(term: string, script: "super" | "sub"): string {
  if (/^[−-]?\d*$/.test(term)) return toScript(term, script, "");
  return `${script === "super" ? "^" : "_"}(${term.trim()})`;
}
