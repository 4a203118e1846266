import { formatNumber } from "../word/format-number";
import type { HtmlElement } from "./element";

const CONTENT = /"([^"]*)"|'([^']*)'|counter(s?)\(([^()]*)\)/g;

/** A number in one of CSS's list styles, such as `upper-roman`. */
export function showCounter(value: number, style: string): string {
  if (value < 1 || value > 3999 || !/roman|alpha|latin/.test(style)) return String(value);
  const shown = style.includes("roman") ? formatNumber(value, "lowerRoman") : toLetters(value);
  return style.includes("upper") ? shown.toUpperCase() : shown;
}

/** After "z" come "aa" and "ab", where Word has "aa" and "bb". */
function toLetters(value: number): string {
  return value < 1 ? "" : toLetters(Math.floor((value - 1) / 26)) + String.fromCharCode(97 + ((value - 1) % 26));
}

/** CSS's counters, by which Google Docs numbers its lists and a contract its clauses. Elements are met in order. */
export class Counters {
  /** A counter lasts until the parent of the element that reset it ends. */
  private readonly open = new Map<string, { readonly scope: HtmlElement | null; value: number }[]>();

  meet(element: HtmlElement, style: ReadonlyMap<string, string>): void {
    const listed = (property: string): RegExpExecArray[] => [
      ...(style.get(property) ?? "").matchAll(/([a-z_][\w-]*)(?:\s+(-?\d+))?/g),
    ];
    for (const [, name = "", value = 0] of listed("counter-reset")) {
      const outer = this.list(name, element).filter(({ scope }) => scope !== element.parent);
      this.open.set(name, [...outer, { scope: element.parent, value: Number(value) }]);
    }
    for (const [, name = "", step = 1] of listed("counter-increment")) {
      const counter = this.list(name, element).at(-1);
      if (counter) counter.value += Number(step);
      else this.open.set(name, [{ scope: element.parent, value: Number(step) }]);
    }
  }

  /** The text of a `content` declaration. */
  show(element: HtmlElement, content: string): string {
    const pieces = [...content.matchAll(CONTENT)].map(([, double, single, all, inside]) => {
      if (inside === undefined) return unescapeCss(double ?? single ?? "");
      const values = this.list((inside.split(",")[0] ?? "").trim().toLowerCase(), element);
      const shown = values.map(({ value }) => showCounter(value, inside.slice(inside.indexOf(",") + 1)));
      return all ? shown.join(/["'](.*)["']/.exec(inside)?.[1] ?? ".") : (shown.at(-1) ?? "");
    });
    return pieces.join("");
  }

  private list(name: string, element: HtmlElement): { readonly scope: HtmlElement | null; value: number }[] {
    const ancestors = new Set<HtmlElement | null>([null]);
    for (let outer = element.parent; outer; outer = outer.parent) ancestors.add(outer);
    return (this.open.get(name) ?? []).filter(({ scope }) => ancestors.has(scope));
  }
}

function unescapeCss(text: string): string {
  return text.replace(/\\([\da-f]{1,6}) ?/gi, (_, code: string) =>
    String.fromCodePoint(Math.min(Number.parseInt(code, 16), 0x10ffff)),
  );
}
