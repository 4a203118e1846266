import { attribute, child, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Content, Context } from "./context";
import { contentOf } from "./properties";

/** In the file's units, of which a point has 12,700. A thinner picture is a spacer or a line. */
const THINNEST = 3 * 12_700;
/** All of a picture's width or height, as cropping measures it. */
const WHOLE = 100_000;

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
  const addPicture = (target = ""): void => {
    const bytes = story.pictures.get(target);
    if (bytes) content.runs.push({ text: alt, picture: context.keepPicture(bytes) });
    else if (/^https?:/i.test(target)) content.runs.push({ text: alt, picture: target });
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
      if (!isCroppedAway(child(xml, "srcRect"))) addPicture(targetOf(blip, "embed") ?? targetOf(blip, "link"));
      return;
    }
    case "imagedata":
      // Word leaves an empty one in shapes that have no picture.
      if (attribute(xml, "id")) addPicture(targetOf(xml, "id"));
      return;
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

function isCroppedAway(crop: XmlElement | undefined): boolean {
  const { l = 0, r = 0, t = 0, b = 0 } = crop?.attribs ?? {};
  return Math.max(Number(l) + Number(r), Number(t) + Number(b)) >= WHOLE;
}
