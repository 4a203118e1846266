import { attribute, child, childElements, nameOf, type XmlElement } from "../archive/xml";

/** The value of a property, which Word stores as a child element. */
export function valueAt(xml: XmlElement | undefined, ...path: [string, ...string[]]): string | undefined {
  return attribute(child(xml, ...path), "val");
}

export function numberAt(xml: XmlElement | undefined, ...path: [string, ...string[]]): number | undefined {
  const number = Number.parseInt(valueAt(xml, ...path) ?? "", 10);
  return Number.isNaN(number) ? undefined : number;
}

/** A property that is present is on, unless its value says otherwise. */
export function isOn(property: XmlElement | undefined): boolean {
  return property !== undefined && !/^(?:0|false|off)$/.test(attribute(property, "val") ?? "");
}

/** Extensions that hold nothing but what is read here: shapes, groups, canvases, newer charts and text effects. */
const UNDERSTOOD = /^(?:wp[sgc]|wp14|w1[45]|cx\d*)$/;

/** An element's children. Of something that is stored twice, for newer and older programs, they are one version's. */
export function contentOf(xml: XmlElement | undefined): XmlElement[] {
  const all = childElements(xml);
  if (!xml || nameOf(xml) !== "AlternateContent") return all;
  return childElements(all.find(({ attribs }) => UNDERSTOOD.test(attribs.Requires ?? "")) ?? all.at(-1));
}
