import type { HtmlElement } from "./element";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const CONTENT = /"([^"]*)"|'([^']*)'|counter(s?)\(([^()]*)\)/g;

/** A number in one of CSS's list styles, such as `upper-roman`. */
export function showCounter(value: number, style: string): string {
  let [shown, rest] = ["", value];
  if (value < 1 || value > 3999 || !/roman|alpha|latin/.test(style)) return String(value);
  if (style.includes("roman")) {
    for (const [letters, worth] of ROMAN) for (; rest >= worth; rest -= worth) shown += letters;
  } else {
    for (; rest > 0; rest = Math.floor((rest - 1) / 26)) shown = String.fromCharCode(97 + ((rest - 1) % 26)) + shown;
  }
  return style.includes("upper") ? shown.toUpperCase() : shown;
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
