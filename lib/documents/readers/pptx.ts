import { countOf } from "@/lib/base/format";
import { writeHeading } from "../markdown/write";
import type { RenderInput } from "../rendered";
import { listRelations, openPackage, type Package, readOfficeProperties } from "./archive/open-package";
import { descendants, type Xml } from "./archive/xml";
import { describePictures } from "./describe-pictures";
import { type Draft, type Part, Refused } from "./draft";
import { LIMITS } from "./limits";
import { listParagraphs, listShapes, roleOf } from "./slides/list-shapes";
import { writeFrame } from "./slides/write-frame";
import { writeParagraphs } from "./write-paragraphs";

const PRESENTATION = "ppt/presentation.xml";

export async function read({ bytes }: RenderInput): Promise<Draft> {
  const file = await openPackage(bytes, "PowerPoint presentation", /^ppt\/presentation\.xml$/);
  const relations = await listRelations(file, PRESENTATION);
  const names = descendants(await file.findXml(PRESENTATION), "sldId").flatMap(({ attribs }) => {
    const id = Object.entries(attribs).find(([key]) => key.endsWith(":id"))?.[1];
    return id ? [relations.get(id) ?? ""] : [];
  });
  if (names.length > LIMITS.pages) {
    throw new Refused(`The file has more than ${countOf(LIMITS.pages, "slide")}, which is the limit. Split it up.`);
  }
  const parts: Part[] = [];
  const unread: string[] = [];
  let pictures = 0;
  for (const [index, name] of names.entries()) {
    const slide = index + 1;
    const xml = await file.findXml(name);
    const { title, body } = xml ? await readSlide(file, name, xml) : { title: "", body: "" };
    const shown = descendants(xml, "pic").length;
    pictures += shown;
    if (!xml) unread.push(`Slide ${slide} was not read: it is missing from the file.`);
    else if (!title && !body && shown > 0) unread.push(`Slide ${slide} was not read: it holds only pictures.`);
    else if (descendants(xml, "oleObj").length > 0) unread.push(`An object embedded in slide ${slide} was not read.`);
    if (!title && !body) continue;
    // With no heading of its own, a slide would pass for part of the one before.
    const isCover = slide === 1 && descendants(xml, "ph").some(({ attribs }) => attribs.type === "ctrTitle");
    const heading = title || slide > 1 ? writeHeading(isCover ? 1 : 2, title || `Slide ${slide}`) : "";
    parts.push({ markdown: [heading, body].filter(Boolean).join("\n\n"), place: { slide } });
  }
  return { parts, unread, warnings: describePictures(pictures), stamped: await readOfficeProperties(file) };
}

async function readSlide(file: Package, name: string, xml: Xml): Promise<{ title: string; body: string }> {
  const relations = await listRelations(file, name);
  const shapes = listShapes(descendants(xml, "spTree")[0]);
  const heading = shapes.find((shape) => roleOf(shape) === "title");
  const blocks: string[] = [];
  for (const shape of shapes.filter((shape) => shape !== heading)) {
    const isFrame = shape.name.endsWith("graphicFrame");
    blocks.push(
      isFrame
        ? await writeFrame(shape, file, relations)
        : writeParagraphs(listParagraphs(shape, roleOf(shape) === "body")),
    );
  }
  for (const [label, folder] of [
    ["Speaker notes", "/notesSlides/"],
    ["Comments", "/comments/"],
  ] as const) {
    const part = await file.findXml([...relations.values()].find((target) => target.includes(folder)) ?? "");
    const texts = label === "Comments" ? descendants(part, "cm") : listShapes(descendants(part, "spTree")[0]);
    const written = writeParagraphs(texts.flatMap((text) => listParagraphs(text, false)));
    if (written) blocks.push(`**${label}**`, written);
  }
  const title = heading ? listParagraphs(heading, false).map(({ text }) => text) : [];
  return { title: title.join(" ").trim(), body: blocks.filter(Boolean).join("\n\n") };
}
