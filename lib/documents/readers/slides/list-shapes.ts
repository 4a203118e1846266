import { childElements, descendants, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Styled } from "../write-paragraphs";

const ROLES: Record<string, "title" | "body" | "furniture"> = {
  title: "title",
  ctrTitle: "title",
  body: "body",
  obj: "body",
  dt: "furniture",
  ftr: "furniture",
  hdr: "furniture",
  sldNum: "furniture",
  sldImg: "furniture",
};

/** What a shape is for, when it fills a placeholder of its layout. */
export function roleOf(shape: XmlElement): (typeof ROLES)[string] | undefined {
  const [placeholder] = descendants(shape, "ph");
  return placeholder && ROLES[placeholder.attribs.type ?? "obj"];
}

/** Text shapes and frames in the slide's reading order, out of their groups, without footers and slide numbers. */
export function listShapes(tree: XmlElement | undefined): XmlElement[] {
  return childElements(tree).flatMap((shape) => {
    const name = nameOf(shape);
    if (name === "grpSp") return listShapes(shape);
    if (name === "AlternateContent") return listShapes(childElements(shape)[0]);
    return (name === "sp" || name === "graphicFrame") && roleOf(shape) !== "furniture" ? [shape] : [];
  });
}

/** `bulleted` is what the shape's paragraphs are unless they say otherwise. */
export function listParagraphs(shape: XmlElement, bulleted: boolean): Styled[] {
  const paragraphs = descendants(shape, "p");
  // Older comments hold their text directly.
  if (paragraphs.length === 0) return descendants(shape, "text").map((text) => ({ text: textOf(text) }));
  const counts: number[] = [];
  return paragraphs.map((paragraph) => {
    const text = childElements(paragraph)
      .map((run) => (nameOf(run) === "br" ? "\n" : descendants(run, "t").map(textOf).join("")))
      .join("");
    const has = (name: string): boolean => descendants(paragraph, name).length > 0;
    const level = Math.min(8, Math.max(0, Number(descendants(paragraph, "pPr")[0]?.attribs.lvl) || 0));
    const first = Number(descendants(paragraph, "buAutoNum")[0]?.attribs.startAt) || 1;
    counts[level] = has("buAutoNum") ? (counts[level] || first - 1) + Number(Boolean(text)) : 0;
    counts.length = level + 1;
    if (has("buAutoNum")) return { text, level, number: counts[level] };
    return has("buChar") || (bulleted && !has("buNone")) ? { text, level } : { text };
  });
}
