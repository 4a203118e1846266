import { Tokenizer } from "htmlparser2";
import { TreeBuilder } from "./build-tree";
import type { HtmlElement } from "./element";

/**
 * The `html` element of a page or a fragment. htmlparser2 finds the tags, but its own tree is not a browser's where end
 * tags are left out or misnested. In XHTML any element may close itself.
 */
export function parseHtml(html: string, isXhtml = false): HtmlElement {
  const tree = new TreeBuilder();
  let tag = { name: "", start: 0, attributes: {} as Record<string, string> };
  let [attribute, value] = ["", ""];
  let drawing: { readonly element: HtmlElement; readonly start: number } | undefined;
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  const open = (): void => {
    const element = tree.open(tag.name, tag.attributes);
    if (element?.name === "svg" && !(drawing && tree.isOpen(drawing.element))) drawing = { element, start: tag.start };
  };
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => tree.addText(html.slice(start, end)),
      ontextentity: (code) => tree.addText(String.fromCodePoint(code)),
      oncdata: (start, end, marks) => isXhtml && tree.addText(html.slice(start, end - marks)),
      onopentagname: (start, end) => {
        tag = { name: nameAt(start, end), start: start - 1, attributes: {} };
      },
      onattribname: (start, end) => {
        [attribute, value] = [nameAt(start, end), ""];
      },
      onattribdata: (start, end) => {
        value += html.slice(start, end);
      },
      onattribentity: (code) => {
        value += String.fromCodePoint(code);
      },
      onattribend: () => {
        tag.attributes[attribute] ??= value;
      },
      onopentagend: open,
      onselfclosingtag: () => {
        open();
        if (isXhtml || tree.isForeign() || /^(?:title|script|style|textarea)$|:/.test(tag.name))
          tree.closeEmpty(tag.name);
      },
      onclosetag: (start, end) => {
        const name = nameAt(start, end);
        if (name === "svg" && drawing) drawing.element.source = `${html.slice(drawing.start, end)}>`;
        tree.close(name);
        if (drawing && name === "svg" && !tree.isOpen(drawing.element)) drawing = undefined;
      },
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return tree.root;
}
