import type { TextRun } from "../../markdown/rich";
import {
  attribute,
  child,
  childElements,
  children,
  descendants,
  nameOf,
  textOf,
  type XmlElement,
} from "../archive/xml";
import type { WordBlock } from "../word/to-block";
import { findCrop, toPoints } from "./measures";
import { readChart } from "./read-chart";
import { readControl } from "./read-control";
import { isOffScreen, type Reading } from "./reading";
import type { Style } from "./styles";

/** Pictures and form controls go in the line. Text boxes, tables and charts are blocks of their own. */
type Drawing = { readonly runs: TextRun[]; readonly framed: WordBlock[] };

const SHAPES = new Set(
  "frame g control custom-shape rect ellipse circle line polyline polygon regular-polygon path connector caption measure".split(
    " ",
  ),
);
/** In points. A picture that is thinner is a spacer or a rule. */
const THINNEST = 3;

export function isDrawing(element: XmlElement): boolean {
  return SHAPES.has(nameOf(element));
}

export function isShapeHidden(shape: XmlElement, { hiddenLayers }: Reading): boolean {
  return isOffScreen(shape) || hiddenLayers.has(attribute(shape, "layer"));
}

/** Counts a shape as hidden, unless it is only a line or a patch of colour. */
export function leaveOut(shape: XmlElement, { omissions }: Reading): void {
  const holds = (name: string): boolean => descendants(shape, name).length > 0;
  if (holds("image") || holds("object") || descendants(shape, "p").some((line) => textOf(line).trim())) {
    omissions.add("shape");
  }
}

/** `ground` is the colour behind the shape's text, where that is known. */
export function readDrawing(shape: XmlElement, reading: Reading, ground?: string): Drawing {
  if (isShapeHidden(shape, reading)) {
    leaveOut(shape, reading);
    return { runs: [], framed: [] };
  }
  const name = nameOf(shape);
  if (name === "control") {
    const control = reading.controls.get(attribute(shape, "control"));
    if (!control) reading.omissions.add("form control");
    return { runs: control ? [...readControl(control), { text: " " }] : [], framed: [] };
  }
  if (name !== "frame") return { runs: [], framed: readShapeText(shape, shape, reading, ground) };

  // A frame lists forms of one thing, the best first. Beside a table or an object, a picture is only its preview.
  const object = child(shape, "object") ?? child(shape, "object-ole");
  if (object) return { runs: [], framed: readObject(object, reading) };
  const box = child(shape, "table") ? shape : child(shape, "text-box");
  if (box) return { runs: [], framed: readShapeText(shape, box, reading, ground) };
  return { runs: readPicture(shape, reading), framed: readShapeText(shape, child(shape, "image"), reading) };
}

/** A drawing that is not in a paragraph. */
export function drawAlone(shape: XmlElement, reading: Reading, ground?: string): WordBlock[] {
  const { runs, framed } = readDrawing(shape, reading, ground);
  return runs.length > 0 ? [{ kind: "paragraph", text: runs }, ...framed] : framed;
}

export function styleOf(shape: XmlElement, { document: { styles } }: Reading): Style {
  const name = attribute(shape, "style-name");
  return styles.get(styles.find("presentation", name) ? "presentation" : "graphic", name);
}

function readShapeText(
  shape: XmlElement,
  holder: XmlElement | undefined,
  reading: Reading,
  ground?: string,
): WordBlock[] {
  const shapeStyle = styleOf(shape, reading);
  const ofText = reading.document.styles.get("paragraph", attribute(shape, "text-style-name"));
  // A shape's weight is a template's look, and not emphasis.
  return reading.readBlocks(holder, {
    look: { ...shapeStyle.look, ...ofText.look, bold: false, italic: false, ground },
    shapeStyle,
  });
}

function readPicture(frame: XmlElement, reading: Reading): TextRun[] {
  const images = children(frame, "image");
  const isSpacer = ["width", "height"].some((side) => toPoints(attribute(frame, side)) < THINNEST);
  if (images.length === 0 || isSpacer) return [];
  const address = attribute(images[0], "href") ?? "";
  const inline = child(images[0], "binary-data");
  const stored = inline ? { bytes: Buffer.from(textOf(inline), "base64") } : reading.document.pictures.get(address);
  const isOutside = /^(?:[a-z]+:|\.\.\/|\/)/i.test(address);
  if (!stored && !isOutside) {
    reading.omissions.add("picture");
    return [];
  }
  const text = textOf(child(frame, "desc")) || textOf(child(frame, "title"));
  // An address counts the package as a folder, so "../" is the folder that the file is in.
  if (!stored) return [{ text, picture: address.replace(/^\.\.\//, "") }];
  const crop = findCrop(styleOf(frame, reading), stored);
  const isCroppedAway = crop && (crop.left + crop.right >= 1 || crop.top + crop.bottom >= 1);
  if (isCroppedAway) reading.omissions.add("shape");
  return isCroppedAway ? [] : [{ text, picture: reading.keepPicture(stored.bytes, crop) }];
}

function readObject(object: XmlElement, reading: Reading): WordBlock[] {
  const content = reading.document.objects.get(attribute(object, "href") ?? "");
  const chart = child(content?.body, "chart", "chart");
  if (!content || !chart) {
    const root = content?.body ?? childElements(object)[0];
    reading.omissions.add(root && nameOf(root) === "math" ? "equation" : "embedded document");
    return [];
  }
  const { blocks, unread } = readChart(chart, content.styles, reading);
  reading.omissions.addDescribed(unread);
  return blocks;
}
