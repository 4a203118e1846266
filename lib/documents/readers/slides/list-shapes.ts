import { isPresent } from "@/lib/base/collections";
import { child, childElements, descendants, isTrue, nameOf, textOf, type XmlElement } from "../archive/xml";
import type { Omissions } from "../word/omissions";
import { listModels, roleOf, type Template } from "./find-template";
import { type Box, isOffSlide, type Size, turn } from "./is-off-slide";

type Stage = { readonly template: Template; readonly size: Size; readonly omissions: Omissions };

/** From a group's own measures to the slide's. */
type Placing = (box: Box) => Box;

const SHAPES = new Set(["sp", "graphicFrame", "pic", "grpSp"]);
/** Angles are stored in 60,000ths of a degree. */
const HALF_TURN = 180 * 60_000;

/** The shapes that can be seen, in reading order and out of their groups, without footers and slide numbers. */
export function listShapes(tree: XmlElement | undefined, stage: Stage, place: Placing = (box) => box): XmlElement[] {
  return childElements(tree).flatMap((shape) => {
    const name = nameOf(shape);
    if (name === "AlternateContent") {
      const known = childElements(shape).find((form) => childElements(form).some((one) => SHAPES.has(nameOf(one))));
      return listShapes(known, stage, place);
    }
    if (!SHAPES.has(name) || roleOf(shape) === "furniture") return [];
    const transform = [shape, ...listModels(shape, stage.template)].map(findTransform).find(isPresent);
    const isHidden =
      isTrue(child(childElements(shape)[0], "cNvPr")?.attribs.hidden) ||
      (name !== "grpSp" && isOffSlide(place(turn(readBox(transform), angleOf(transform))), stage.size));
    if (isHidden && hasContent(shape)) stage.omissions.add("shape");
    if (isHidden) return [];
    return name === "grpSp" ? listShapes(shape, stage, (box) => place(leaveGroup(box, transform))) : [shape];
  });
}

function hasContent(shape: XmlElement): boolean {
  const holds = (name: string): boolean => descendants(shape, name).length > 0;
  return holds("blip") || holds("graphicData") || descendants(shape, "t").some((text) => textOf(text).trim());
}

function findTransform(shape: XmlElement): XmlElement | undefined {
  return child(shape, "spPr", "xfrm") ?? child(shape, "grpSpPr", "xfrm") ?? child(shape, "xfrm");
}

const angleOf = (transform: XmlElement | undefined): number =>
  ((Number(transform?.attribs.rot) || 0) / HALF_TURN) * Math.PI;

function readBox(transform: XmlElement | undefined, corner = "off", extent = "ext"): Box {
  const { x, y } = child(transform, corner)?.attribs ?? {};
  const { cx = 0, cy = 0 } = child(transform, extent)?.attribs ?? {};
  return { x: Number(x), y: Number(y), width: Number(cx), height: Number(cy) };
}

function leaveGroup(box: Box, transform: XmlElement | undefined): Box {
  if (!child(transform, "chOff")) return box;
  const [outer, inner] = [readBox(transform), readBox(transform, "chOff", "chExt")];
  // In a group that is turned or mirrored, a shape is judged by the whole group.
  const { flipH, flipV } = transform?.attribs ?? {};
  if (angleOf(transform) || isTrue(flipH) || isTrue(flipV)) return turn(outer, angleOf(transform));
  const across = inner.width ? outer.width / inner.width : 1;
  const down = inner.height ? outer.height / inner.height : 1;
  return {
    x: outer.x + (box.x - inner.x) * across,
    y: outer.y + (box.y - inner.y) * down,
    width: box.width * across,
    height: box.height * down,
  };
}
