import { attribute, child, childElements, children, isTrue, nameOf, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { settleBullets } from "./drawing/read-bullet";
import { findSlideGround } from "./odf/find-slide-ground";
import { toPoints } from "./odf/measures";
import { openDocument } from "./odf/open-document";
import { readBlocks } from "./odf/read-blocks";
import { drawAlone, isDrawing, isShapeHidden, leaveOut } from "./odf/read-drawing";
import { Reading } from "./odf/reading";
import { findSetting, type Styles } from "./odf/styles";
import { type Box, isOffSlide, type Size, turn } from "./slides/is-off-slide";
import { checkSlideCount, type Slide, writeSlides } from "./slides/write-slides";
import type { Flow } from "./write-flow";

const FURNITURE = new Set(["header", "footer", "date-time", "page-number"]);
const UNBOUNDED = { width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const document = await openDocument(bytes, "presentation");
  const pages = children(document.body, "page");
  checkSlideCount(pages.length);
  const reading = new Reading(document, keepPicture, readBlocks);
  const { parts, unread } = writeSlides(pages.map((page) => readSlide(page, reading)));
  return { parts, unread: [...unread, ...reading.omissions.describe()], stamped: document.stamped };
}

const classOf = (shape: XmlElement): string => attribute(shape, "class") ?? "";

function readSlide(page: XmlElement, reading: Reading): Slide | "hidden" {
  const { styles } = reading.document;
  const style = styles.get("drawing-page", attribute(page, "style-name"));
  if (findSetting(style, "visibility", "drawing-page-properties") === "hidden") return "hidden";
  const masterName = attribute(page, "master-page-name");
  const master = children(styles.masters, "master-page").find((one) => attribute(one, "name") === masterName);
  const shown = listShapes(page, findSize(master, styles), reading);
  const ground = findSlideGround(page, master, reading);
  const heading = shown.find((shape) => classOf(shape) === "title");
  const draw = (shape: XmlElement, behind?: string): Flow[] => settleBullets(drawAlone(shape, reading, behind));
  return {
    title: heading ? draw(heading, ground) : [],
    isCover: childElements(page).some((shape) => classOf(shape) === "subtitle"),
    shapes: shown.filter((shape) => shape !== heading).map((shape) => draw(shape, ground)),
    notes: listShapes(child(page, "notes"), UNBOUNDED, reading).flatMap((shape) => draw(shape)),
    comments: children(page, "annotation").flatMap((comment) => reading.readBlocks(comment)),
  };
}

function findSize(master: XmlElement | undefined, styles: Styles): Size {
  const layout = child(styles.find("page-layout", attribute(master, "page-layout-name")), "page-layout-properties");
  return { width: toPoints(attribute(layout, "page-width")), height: toPoints(attribute(layout, "page-height")) };
}

/** The shapes that can be seen, out of their groups, without footers and placeholders that nobody has filled. */
function listShapes(parent: XmlElement | undefined, size: Size, reading: Reading): XmlElement[] {
  return childElements(parent).flatMap((shape) => {
    if (nameOf(shape) === "a") return listShapes(shape, size, reading);
    if (!isDrawing(shape) || FURNITURE.has(classOf(shape)) || isTrue(attribute(shape, "placeholder"))) return [];
    if (isShapeHidden(shape, reading) || isOffSlide(readBox(shape), size)) {
      leaveOut(shape, reading);
      return [];
    }
    return nameOf(shape) === "g" ? listShapes(shape, size, reading) : [shape];
  });
}

/** A shape that is turned lies at the origin, is turned about it against the clock, and is then moved. */
function readBox(shape: XmlElement): Box {
  const measure = (name: string): number => toPoints(attribute(shape, name));
  const [width, height] = [measure("width"), measure("height")];
  const transform = attribute(shape, "transform");
  if (!transform) return { x: measure("x"), y: measure("y"), width, height };
  const [, turned, left, top] =
    /^(?:rotate ?\(([^)]*)\) ?)?translate ?\(([^ ,]*)[ ,]+([^ ,)]*)\)$/.exec(transform) ?? [];
  const angle = Number(turned ?? 0);
  const x = toPoints(left) + (width * Math.cos(angle) + height * Math.sin(angle) - width) / 2;
  const y = toPoints(top) + (height * Math.cos(angle) - width * Math.sin(angle) - height) / 2;
  return turn({ x, y, width, height }, angle);
}
