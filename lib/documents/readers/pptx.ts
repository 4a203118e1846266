import { unique } from "@/lib/base/collections";
import { listRelations, openPackage, type Package, readOfficeProperties } from "./archive/open-package";
import { attribute, child, childElements, descendants, isFalse, textOf, type XmlElement } from "./archive/xml";
import type { Draft, ReaderInput } from "./draft";
import { readText } from "./drawing/read-text";
import { findPlaceholder, findTarget, readTemplate, roleOf, type Template } from "./slides/find-template";
import type { Size } from "./slides/is-off-slide";
import { listShapes } from "./slides/list-shapes";
import { readBackdrop } from "./slides/read-backdrop";
import { readPicture, readShape, type SlideContext } from "./slides/read-shape";
import { checkSlideCount, type Slide, writeSlides } from "./slides/write-slides";
import { Omissions } from "./word/omissions";
import type { Flow } from "./write-flow";

const PRESENTATION = "ppt/presentation.xml";

export async function read({ bytes, keepPicture }: ReaderInput): Promise<Draft> {
  const file = await openPackage(bytes, "PowerPoint presentation", /^ppt\/presentation\.xml$/);
  const [presentation] = childElements(await file.findXml(PRESENTATION));
  const partById = await listRelations(file, PRESENTATION);
  const parts = childElements(child(presentation, "sldIdLst")).map((id) => partById.get(attribute(id, "id") ?? ""));
  checkSlideCount(parts.length);
  const { cx, cy } = child(presentation, "sldSz")?.attribs ?? {};
  const size = { width: Number(cx), height: Number(cy) };

  const deck = { file, keepPicture, pictures: new Map(), omissions: new Omissions(), unread: [] };
  const templates = new Map<string, Template>();
  const slides: (Slide | "hidden" | "missing")[] = [];
  for (const part of parts) {
    const [xml] = childElements(await file.findXml(part ?? ""));
    if (!part || !xml || isFalse(xml.attribs.show)) {
      slides.push(xml ? "hidden" : "missing");
      continue;
    }
    const relations = await listRelations(file, part);
    const layout = findTarget(relations, "slideLayouts");
    const template = templates.get(layout) ?? (await readTemplate(file, layout));
    templates.set(layout, template);
    slides.push(await readSlide(xml, size, { ...deck, relations, template, backdrop: readBackdrop(xml, template) }));
  }
  const written = writeSlides(slides);
  const unread = [...written.unread, ...deck.omissions.describe(), ...unique(deck.unread)];
  return { parts: written.parts, unread, stamped: await readOfficeProperties(file) };
}

async function readSlide(xml: XmlElement, size: Size, context: SlideContext): Promise<Slide> {
  const shown = listShapes(child(xml, "cSld", "spTree"), { ...context, size });
  const heading = shown.find((shape) => roleOf(shape) === "title");
  const title = heading ? await readShape(heading, context) : [];
  const shapes: Flow[][] = [];
  for (const shape of shown) if (shape !== heading) shapes.push(await readShape(shape, context));
  // Programs that export slides as pictures make each the background of an empty slide.
  if (title.length === 0 && shapes.every(({ length }) => length === 0)) {
    shapes.push(await readPicture(child(xml, "cSld", "bg", "bgPr", "blipFill"), "", context));
  }
  const isCover = heading !== undefined && findPlaceholder(heading)?.attribs.type === "ctrTitle";
  const comments = await readComments(context.file, findTarget(context.relations, "comments"));
  return { title, isCover, shapes, notes: await readNotes(context), comments };
}

async function readNotes({ file, omissions, ...slide }: SlideContext): Promise<Flow[]> {
  const part = findTarget(slide.relations, "notesSlides");
  const [tree] = descendants(await file.findXml(part), "spTree");
  const relations = await listRelations(file, part);
  // The notes pane shows the text wherever it lies on the printed page.
  const size = { width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };
  const shapes = listShapes(tree, { template: { layout: [], master: [] }, size, omissions });
  return shapes.flatMap((shape) => readText(child(shape, "txBody"), { relations, omissions }));
}

async function readComments(file: Package, part: string): Promise<Flow[]> {
  return descendants(await file.findXml(part), "cm").flatMap((comment): Flow[] => {
    // Older comments hold their text directly. Newer ones store their replies before it.
    if (child(comment, "text")) return [{ kind: "paragraph", text: textOf(child(comment, "text")) }];
    return [comment, ...descendants(comment, "reply")].flatMap((one) => readText(child(one, "txBody")));
  });
}
