import { DomHandler, DomUtils, Parser } from "htmlparser2";
import { child, childElements, nameOf, textOf, type Xml, type XmlElement } from "../archive/xml";
import type { Font, Styles } from "./read-styles";

/** A run with no font of its own has its cell's. */
export type StoredText = string | readonly { readonly text: string; readonly font?: Font }[];

/** Parses a large part, handing over each child of the element called `list` and keeping none of them. Gives the rest. */
export function parseEach(text: string, list: string, take: (element: XmlElement) => void): Xml {
  const handler = new DomHandler(null, { xmlMode: true }, (element) => {
    const { parent } = element;
    if (!parent || !DomUtils.isTag(parent) || nameOf(parent) !== list) return;
    parent.children.length = 0;
    take(element);
  });
  new Parser(handler, { xmlMode: true }).end(text);
  return handler.root;
}

/** A shared or inline string, or a comment. Its phonetic guide is left out. */
export function readString(item: XmlElement | undefined, { readFont }: Styles): StoredText {
  const runs = childElements(item).flatMap((run) => {
    if (nameOf(run) === "t") return [{ text: decodeEscapes(textOf(run)), font: undefined }];
    const font = child(run, "rPr");
    return nameOf(run) === "r" ? [{ text: decodeEscapes(textOf(child(run, "t"))), font: font && readFont(font) }] : [];
  });
  return runs.some(({ font }) => font) ? runs : runs.map(({ text }) => text).join("");
}

/** Characters that XML cannot hold are stored as "_x000D_". */
export function decodeEscapes(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function plainOf(text: StoredText): string {
  return typeof text === "string" ? text : text.map((run) => run.text).join("");
}
