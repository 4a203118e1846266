import { isPresent } from "@/lib/base/collections";
import { isBlank } from "../../markdown/rich";
import { child, childElements, children, nameOf, type XmlElement } from "../archive/xml";
import { formatNumber } from "../word/format-number";
import type { Flow } from "../write-flow";
import { readBullet, settleBullets } from "./read-bullet";
import { type RunContext, readRuns } from "./read-runs";

export type TextContext = Omit<RunContext, "inherited"> & {
  /** The list styles of the layout and master, nearest first. */
  readonly templates?: readonly XmlElement[];
  /** Its paragraphs have bullets where nothing says otherwise. */
  readonly isBulleted?: boolean;
};

const DEEPEST = 8;
const BULLETS = new Set(["buNone", "buChar", "buBlip", "buAutoNum"]);
const SCHEMES: Record<string, string> = {
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
};

/** The paragraphs and lists of a DrawingML text body. */
export function readText(body: XmlElement | undefined, context: TextContext = {}): Flow[] {
  const counts: ({ series: string; number: number } | undefined)[] = [];
  const ownStyle = child(body, "lstStyle");
  const blocks = children(body, "p").flatMap((paragraph): Flow[] => {
    const own = child(paragraph, "pPr");
    const level = Math.min(DEEPEST, Math.max(0, Math.trunc(Number(own?.attribs.lvl)) || 0));
    const inherited = [ownStyle, ...(context.templates ?? [])]
      .flatMap((style) => [child(style, `lvl${level + 1}pPr`), child(style, "defPPr")])
      .filter(isPresent);
    const text = readRuns(paragraph, { ...context, inherited });
    if (isBlank(text)) return [];
    const settings = [own, ...inherited].flatMap(childElements);
    const bullet = settings.find((setting) => BULLETS.has(nameOf(setting)));
    const kind = bullet ? nameOf(bullet) : context.isBulleted ? "buChar" : "buNone";

    const last = counts[level];
    counts.length = level;
    if (kind === "buNone") return [{ kind: "paragraph", text }];
    if (kind === "buAutoNum") {
      const { type = "arabicPeriod", startAt = "1" } = bullet?.attribs ?? {};
      const series = `${type} ${startAt}`;
      const number = last?.series === series ? last.number + 1 : Number(startAt) || 1;
      counts[level] = { series, number };
      return [{ kind: "item", level, text, marker: spellNumber(number, type) }];
    }
    const font = settings.find((setting) => nameOf(setting).startsWith("buFont"))?.attribs.typeface;
    const isFromTemplate = bullet?.parent !== own && bullet?.parent?.parent !== ownStyle;
    return [{ kind: "item", level, text, marker: readBullet(bullet?.attribs.char ?? "", font, isFromTemplate) }];
  });
  return settleBullets(blocks);
}

/** `type` names the digits and then the punctuation, as in "alphaLcParenR". */
function spellNumber(number: number, type: string): string {
  const digits = formatNumber(number, SCHEMES[type.slice(0, "alphaLc".length)] ?? "decimal");
  if (type.endsWith("ParenBoth")) return `(${digits})`;
  return type.endsWith("ParenR") ? `${digits})` : `${digits}.`;
}
