import { attribute, child, childElements, nameOf, type XmlElement } from "../archive/xml";
import { PAPER } from "../word/blends-in";
import { isDrawing, styleOf } from "./read-drawing";
import type { Reading } from "./reading";
import { findSetting } from "./styles";

/** What lies behind a slide's text is known only where neither it nor its master has a picture or a filled shape. */
export function findSlideGround(
  page: XmlElement,
  master: XmlElement | undefined,
  reading: Reading,
): string | undefined {
  // A master's placeholders only lend their styles, or hold footers.
  const isMasterPainted = childElements(master).some((shape) => isDrawing(shape) && !attribute(shape, "class"));
  return reading.document.styles.paintsPages || isMasterPainted || holdsPaint(page, reading) ? undefined : PAPER;
}

function holdsPaint(parent: XmlElement, reading: Reading): boolean {
  return childElements(parent).some((shape) => {
    if (nameOf(shape) === "g" || nameOf(shape) === "a") return holdsPaint(shape, reading);
    if (!isDrawing(shape)) return false;
    const setting = (name: string): string | undefined =>
      findSetting(styleOf(shape, reading), name, "graphic-properties");
    const isTextAlone = nameOf(shape) !== "frame" || child(shape, "text-box") !== undefined;
    return !isTextAlone || setting("fill") !== "none" || setting("shadow") === "visible";
  });
}
