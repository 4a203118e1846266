import { DomUtils, parseDocument } from "htmlparser2";

export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];
export type Xml = ReturnType<typeof parseDocument> | XmlElement;

export function parseXml(text: string): Xml {
  return parseDocument(text, { xmlMode: true });
}

/** Without its prefix, which each program chooses for itself. */
export function nameOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1);
}

export function descendants(xml: Xml | null | undefined, name: string): XmlElement[] {
  return xml ? DomUtils.findAll((element) => nameOf(element) === name, xml.children) : [];
}

export function childElements(xml: Xml | null | undefined): XmlElement[] {
  return xml?.children.filter(DomUtils.isTag) ?? [];
}

export function textOf(xml: Xml | null | undefined): string {
  return xml ? DomUtils.textContent(xml) : "";
}
