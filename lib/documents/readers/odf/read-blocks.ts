import { isBlank, joinRich, type Rich } from "../../markdown/rich";
import { attribute, child, childElements, nameOf, textOf, type XmlElement } from "../archive/xml";
import { readBullet } from "../drawing/read-bullet";
import { toBlocks, type WordBlock } from "../word/to-block";
import { isHidden } from "./is-hidden";
import { depthOf, findLevel } from "./numbering";
import { drawAlone, isDrawing, leaveOut } from "./read-drawing";
import { followChange, readInlines } from "./read-inlines";
import { readTable } from "./read-table";
import type { Reading, Scope } from "./reading";
import { findSetting, paints, type Style } from "./styles";

/** Their entries end in a page's number. */
const INDEXES = /^(?:table-of-content|(?:illustration|table|object|user|alphabetical)-index)$/;

/** The paragraphs, lists, tables and drawings in an element, without those that are hidden. */
export function readBlocks(parent: XmlElement | undefined, scope: Scope, reading: Reading): WordBlock[] {
  return childElements(parent).flatMap((element) => readBlock(element, scope, reading));
}

/** The words of some paragraphs, a line for each. */
export function toLines(blocks: readonly WordBlock[]): Rich {
  return joinRich(
    blocks.map((block) => ("text" in block ? block.text : "")),
    "\n",
  );
}

function readBlock(element: XmlElement, scope: Scope, reading: Reading): WordBlock[] {
  const name = nameOf(element);
  switch (name) {
    case "p":
    case "h":
      return readParagraph(element, scope, reading);
    case "list":
      return readList(element, scope, reading);
    case "numbered-paragraph":
      return readBlocks(element, { ...scope, list: reading.numbering.enterParagraph(element) }, reading);
    case "table":
      return readTable(element, scope, reading);
    case "section":
      if (!isHidden(element, reading.variables)) return readBlocks(element, scope, reading);
      if (textOf(element).trim()) reading.omissions.meetText(textOf(element), true);
      else leaveOut(element, reading);
      return [];
    case "a":
    case "index-title":
      return readBlocks(element, scope, reading);
    case "bibliography":
      return readBlocks(child(element, "index-body"), scope, reading);
    case "change-start":
    case "change-end":
      followChange(element, reading);
      return [];
    default:
      if (isDrawing(element)) return reading.openDeletions.size > 0 ? [] : drawAlone(element, reading);
      if (!INDEXES.test(name)) return [];
      return readBlocks(child(element, "index-body"), scope, reading).map((block) => ({ ...block, isContents: true }));
  }
}

function readList(list: XmlElement, scope: Scope, reading: Reading): WordBlock[] {
  const place = reading.numbering.enter(list, scope.list);
  return childElements(list).flatMap((item) => {
    const parts = childElements(item).filter((part) => !["number", "soft-page-break"].includes(nameOf(part)));
    return parts.flatMap((part, at) => {
      const isNumbered = at === 0 && nameOf(item) === "list-item";
      return readBlock(part, { ...scope, list: { ...place, item: isNumbered ? item : undefined } }, reading);
    });
  });
}

function readParagraph(paragraph: XmlElement, scope: Scope, reading: Reading): WordBlock[] {
  const { kind, styles } = reading.document;
  const style = styles.get("paragraph", attribute(paragraph, "style-name"));
  const look = { ...scope.look, ...findOutlineStyle(scope, reading)?.look, ...style.look };
  if (hasHidingField(paragraph, reading)) look.isHidden = true;
  if (style.chain.flatMap(childElements).some((one) => nameOf(one) !== "text-properties" && paints(one)))
    look.ground = undefined;
  const { runs, framed } = readInlines(paragraph, look, reading);
  if (kind !== "text") return isBlank(runs) ? framed : [toShapeBlock(runs, style, scope, reading), ...framed];
  if (isBlank(runs) && (look.isHidden || reading.openDeletions.size > 0)) return framed;

  const isHeading = nameOf(paragraph) === "h";
  const marker = findMarker(paragraph, style, scope, reading);
  const heading = `Heading ${depthOf(attribute(paragraph, "outline-level")) + 1}`;
  const name = isHeading && style.name !== "Title" ? heading : style.name;
  return [...toBlocks({ runs, style: name, marker, level: scope.list?.depth }), ...framed];
}

/** Not one in a note or a frame, which hides only its own paragraph. */
function hasHidingField(parent: XmlElement, reading: Reading): boolean {
  return childElements(parent).some((element) =>
    nameOf(element) === "span"
      ? hasHidingField(element, reading)
      : nameOf(element) === "hidden-paragraph" && isHidden(element, reading.variables),
  );
}

function findMarker(paragraph: XmlElement, style: Style, scope: Scope, reading: Reading): string {
  const { list } = scope;
  if (list) return list.item ? reading.numbering.count(list, findListStyle(style, scope, reading)) : "";
  // An empty name is how a style turns off the numbering of headings.
  const isNumbered = nameOf(paragraph) === "h" && findSetting(style, "list-style-name") !== "";
  return isNumbered ? reading.numbering.countHeading(paragraph) : "";
}

function findListStyle(style: Style, { list, shapeStyle }: Scope, { document }: Reading): XmlElement | undefined {
  const name = attribute(list?.item, "style-override") ?? list?.styleName ?? findSetting(style, "list-style-name");
  const ofShape = shapeStyle?.chain.flatMap((one) => child(one, "graphic-properties", "list-style") ?? []);
  return document.styles.find("list-style", name) ?? ofShape?.[0];
}

/** Each level of a slide's outline has a style of its own, though the shape names only that of the first. */
function findOutlineStyle({ list, shapeStyle }: Scope, { document }: Reading): Style | undefined {
  if (!list?.depth || !shapeStyle?.name.endsWith("-outline1")) return undefined;
  const first = shapeStyle.chain.map((one) => attribute(one, "name")).find((name) => name?.endsWith("-outline1"));
  return document.styles.get("presentation", first?.replace(/1$/, `${list.depth + 1}`));
}

/** On a slide or a sheet no paragraph is a heading, and an empty item takes no number. */
function toShapeBlock(text: Rich, style: Style, scope: Scope, reading: Reading): WordBlock {
  const { list } = scope;
  if (!list?.item) return { kind: "paragraph", text };
  const listStyle = findListStyle(style, scope, reading);
  const shown = reading.numbering.count(list, listStyle);
  const level = findLevel(listStyle, list.depth);
  if (level && nameOf(level) === "list-level-style-number") {
    return shown ? { kind: "item", level: list.depth, text, marker: shown } : { kind: "paragraph", text };
  }
  const font = reading.document.styles.fontOf(child(level, "text-properties"));
  return {
    kind: "item",
    level: list.depth,
    text,
    marker: readBullet(attribute(level, "bullet-char") ?? "", font, false),
  };
}
