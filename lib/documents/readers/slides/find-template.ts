import { isPresent } from "@/lib/base/collections";
import { listRelations, type Package } from "../archive/open-package";
import { child, childElements, descendants, type Xml, type XmlElement } from "../archive/xml";

/** What a slide inherits from its layout and from that layout's master. */
export type Template = {
  readonly layout: readonly XmlElement[];
  readonly master: readonly XmlElement[];
  readonly textStyles?: XmlElement;
  /** The layout and the master themselves, and the elements of their theme. */
  readonly roots?: readonly XmlElement[];
  readonly theme?: XmlElement;
};

export type Role = "title" | "body" | "subtitle" | "furniture";

const ROLES: Record<string, Role> = {
  title: "title",
  ctrTitle: "title",
  subTitle: "subtitle",
  dt: "furniture",
  ftr: "furniture",
  hdr: "furniture",
  sldNum: "furniture",
  sldImg: "furniture",
};

export function findPlaceholder(shape: XmlElement): XmlElement | undefined {
  return child(childElements(shape)[0], "nvPr", "ph");
}

/** What a shape is for, when it fills a placeholder of its layout. */
export function roleOf(shape: XmlElement): Role | undefined {
  const placeholder = findPlaceholder(shape);
  return placeholder && (ROLES[placeholder.attribs.type ?? ""] ?? "body");
}

/** The first of a part's relations that leads into a folder. */
export function findTarget(relations: ReadonlyMap<string, string>, folder: string): string {
  return [...relations.values()].find((target) => target.includes(`/${folder}/`)) ?? "";
}

export async function readTemplate(file: Package, layoutPart: string): Promise<Template> {
  const masterPart = findTarget(await listRelations(file, layoutPart), "slideMasters");
  const [layout, master] = [await file.findXml(layoutPart), await file.findXml(masterPart)];
  const theme = await file.findXml(findTarget(await listRelations(file, masterPart), "theme"));
  const placeholdersOf = (xml: Xml | null): XmlElement[] => descendants(xml, "sp").filter(findPlaceholder);
  return {
    layout: placeholdersOf(layout),
    master: placeholdersOf(master),
    textStyles: descendants(master, "txStyles")[0],
    roots: [layout, master].flatMap(childElements),
    theme: child(theme, "theme", "themeElements"),
  };
}

/** The placeholders of the layout and the master that a shape fills. */
export function listModels(shape: XmlElement, { layout, master }: Template): XmlElement[] {
  const role = roleOf(shape);
  if (!role) return [];
  const index = findPlaceholder(shape)?.attribs.idx;
  const inLayout =
    layout.find((model) => index && findPlaceholder(model)?.attribs.idx === index) ??
    layout.find((model) => roleOf(model) === role);
  return [inLayout, master.find((model) => roleOf(model) === (role === "subtitle" ? "body" : role))].filter(isPresent);
}

/** The list styles that a shape's text inherits, nearest first. */
export function listTextStyles(shape: XmlElement, template: Template): XmlElement[] {
  const role = roleOf(shape);
  const ofMaster = role && child(template.textStyles, role === "title" ? "titleStyle" : "bodyStyle");
  return [...listModels(shape, template).map((model) => child(model, "txBody", "lstStyle")), ofMaster].filter(
    isPresent,
  );
}
