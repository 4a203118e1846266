import { unique } from "@/lib/base/collections";
import { child, childElements, children, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Points } from "./lay-out-chart";

/** Spells a point's number. `format` is that of the cell which it came from. */
export type ShowPoint = (value: number, format: string, at: number) => string;

const MOST_DECIMALS = 4;

/** The copy of its cells that a chart keeps, or the values typed into it. */
function findCache(source: XmlElement | undefined): XmlElement | undefined {
  const [reference] = childElements(source);
  if (!reference || !nameOf(reference).endsWith("Ref")) return reference;
  return childElements(reference).find((element) => nameOf(element).endsWith("Cache"));
}

export function readPoints(source: XmlElement | undefined, show: ShowPoint): Points {
  const cache = findCache(source);
  if (!cache) return new Map();
  const levels = children(cache, "lvl");
  if (levels.length > 0) return joinLevels(levels.map((level) => readLevel(level)));
  return readLevel(cache, nameOf(cache).startsWith("num") ? show : undefined);
}

export function readNumbers(source: XmlElement | undefined): Map<number, number> {
  const numbers = [...readPoints(source, String)].map(([at, text]) => [at, Number(text)] as const);
  return new Map(numbers.filter(([, value]) => Number.isFinite(value)));
}

/** The points are text, unless `show` is given. */
export function readLevel(level: XmlElement, show?: ShowPoint): Points {
  const format = textOf(child(level, "formatCode")) || level.attribs.formatCode || "General";
  const points = new Map<number, string>();
  for (const [place, point] of children(level, "pt").entries()) {
    const at = Number(point.attribs.idx ?? place);
    const text = textOf(point).trim();
    // An error is how a sheet asks for a gap in the line.
    if (!text || text === "#N/A") continue;
    const isNumber = show && Number.isFinite(Number(text));
    points.set(at, isNumber ? show(Number(text), point.attribs.formatCode ?? format, at) : text);
  }
  return points;
}

/** The innermost level comes first. An outer label is stored only at the first point of its group. */
export function joinLevels([inner = new Map(), ...outer]: readonly Points[]): Points {
  const open = outer.map(() => "");
  const places = unique([inner, ...outer].flatMap((level) => [...level.keys()])).sort((a, b) => a - b);
  return new Map(
    places.map((at) => {
      for (let depth = outer.length - 1; depth >= 0; depth--) {
        const label = outer[depth]?.get(at);
        if (label) open.fill("", 0, depth)[depth] = label;
      }
      return [at, [inner.get(at), ...open].filter(Boolean).reverse().join(" ")];
    }),
  );
}

/** An axis' format is made for its round ticks. This gives it the decimals that a value between them needs. */
export function keepDecimals(format: string, value: number): string {
  const literals = /"[^"]*"|\[[^\]]*\]|[\\_*]./;
  const bare = format.replace(new RegExp(literals, "g"), "").split(";")[0] ?? "";
  const thousands = /[0#](,+)(?![0#,])/.exec(bare)?.[1]?.length ?? 0;
  const scaled = (bare.includes("%") ? value * 100 : value) / 1000 ** thousands;
  const needed = String(Number(scaled.toFixed(MOST_DECIMALS))).split(".")[1]?.length ?? 0;
  if (needed === 0 || /[dmyhse/]/i.test(bare)) return format;
  return format.replace(new RegExp(`${literals.source}|([0#]+(?:,[0#]+)*)(?:\\.(0*)#*)?`, "g"), (all, whole, zeros) =>
    whole ? `${whole}.${"0".repeat(Math.max(needed, zeros?.length ?? 0))}` : all,
  );
}
