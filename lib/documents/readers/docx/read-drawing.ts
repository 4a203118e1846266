import type { Crop } from "../../pictures/open-picture";
import { attribute, child, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Content, Context } from "./context";
import { contentOf } from "./properties";

/** In the file's units, of which a point has 12,700. A thinner picture is a spacer or a line. */
const THINNEST = 3 * 12_700;

/** Adds the pictures, text boxes, charts and diagrams of a drawing, whether in DrawingML or the older VML. */
export function readDrawing(xml: XmlElement, context: Context, content: Content, outerAlt = ""): void {
  const { omissions, story } = context;
  const description = findDescription(xml);
  if (isTrue(description?.attribs.hidden) || /visibility:\s*hidden/.test(xml.attribs.style ?? "")) {
    omissions.add("shape");
    return;
  }
  const alt = description?.attribs.descr || xml.attribs.alt || outerAlt;
  const targetOf = (element: XmlElement | undefined, key: string): string | undefined =>
    story.targets.get(attribute(element, key) ?? "");
  const addPicture = (target: string | undefined, crop: Crop): void => {
    if (crop.left + crop.right >= 1 || crop.top + crop.bottom >= 1) return;
    const bytes = story.pictures.get(target ?? "");
    if (bytes) content.runs.push({ text: alt, picture: context.keepPicture(bytes, crop) });
    else if (target && /^https?:/i.test(target)) content.runs.push({ text: alt, picture: target });
    else omissions.add("picture");
  };
  const addGraphic = (kind: "chart" | "diagram", target = ""): void => {
    const { blocks = [], unread = [] } = story.graphics.get(target) ?? {};
    content.floating.push(blocks);
    omissions.addDescribed(unread);
    if (blocks.length + unread.length === 0) omissions.add(kind);
  };

  switch (nameOf(xml)) {
    case "blipFill": {
      const blip = child(xml, "blip");
      const { l, t, r, b } = child(xml, "srcRect")?.attribs ?? {};
      addPicture(targetOf(blip, "embed") ?? targetOf(blip, "link"), toCrop([l, t, r, b], 100_000));
      return;
    }
    case "imagedata": {
      const { cropleft, croptop, cropright, cropbottom } = xml.attribs;
      // Word leaves an empty one in shapes that have no picture.
      if (attribute(xml, "id")) addPicture(targetOf(xml, "id"), toCrop([cropleft, croptop, cropright, cropbottom], 1));
      return;
    }
    case "chart":
      addGraphic("chart", targetOf(xml, "id"));
      return;
    case "relIds":
      addGraphic("diagram", targetOf(xml, "dm"));
      return;
    case "txbxContent":
      content.floating.push(context.readTextBox(xml, context));
      return;
    case "textpath":
      if (xml.attribs.string) content.floating.push([{ kind: "paragraph", text: xml.attribs.string }]);
      return;
    case "t":
      content.floating.push([{ kind: "paragraph", text: textOf(xml) }]);
      return;
    default:
      if (!isSpacer(xml)) for (const inner of contentOf(xml)) readDrawing(inner, context, content, alt);
  }
}

function findDescription(xml: XmlElement): XmlElement | undefined {
  return (
    child(xml, "docPr") ?? child(xml, "cNvPr") ?? child(xml, "nvPicPr", "cNvPr") ?? child(xml, "nvGrpSpPr", "cNvPr")
  );
}

function isSpacer(xml: XmlElement): boolean {
  const { cx, cy } = child(xml, "extent")?.attribs ?? {};
  return Math.min(Number(cx), Number(cy)) < THINNEST && child(xml, "graphic", "graphicData", "pic") !== undefined;
}

/** `whole` is what all of a side measures, unless it is given in percent or in VML's fixed point, as "32768f". */
function toCrop(sides: readonly (string | undefined)[], whole: number): Crop {
  const [left = 0, top = 0, right = 0, bottom = 0] = sides.map((side = "") => {
    const unit = side.endsWith("%") ? 100 : side.endsWith("f") ? 65_536 : whole;
    return Math.max(0, Number.parseFloat(side) / unit || 0);
  });
  return { left, top, right, bottom };
}
