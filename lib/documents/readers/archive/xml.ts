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

export function children(xml: Xml | null | undefined, name: string): XmlElement[] {
  return childElements(xml).filter((element) => nameOf(element) === name);
}

/** The first child of the first name, then its first child of the next name, and so on. */
export function child(xml: Xml | null | undefined, ...path: [string, ...string[]]): XmlElement | undefined {
  let found: XmlElement | undefined;
  for (const name of path) {
    found = (found ?? xml)?.children.find((node): node is XmlElement => DomUtils.isTag(node) && nameOf(node) === name);
    if (!found) break;
  }
  return found;
}

/** By its name without a prefix. Of `id` and `r:id` on one element, it gives the one with a prefix. */
export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  const suffix = `:${name}`;
  for (const key in element?.attribs) {
    if (key.endsWith(suffix) && !key.startsWith("xmlns:")) return element.attribs[key];
  }
  return element?.attribs[name];
}

/** XML Schema spells each truth value in two ways. */
export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

export function isFalse(value: string | undefined): boolean {
  return value === "0" || value === "false";
}

export function textOf(xml: Xml | null | undefined): string {
  return xml ? DomUtils.textContent(xml) : "";
}
