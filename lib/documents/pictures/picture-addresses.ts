import { unescape as decodePercent } from "node:querystring";
import type { SyntaxNode } from "@lezer/common";
import { unique } from "@/lib/base/collections";
import { isPictureName } from "@/lib/sources/formats";
import { markdownParser } from "../markdown/blocks";
import { tidy } from "../markdown/flatten";
import { listPictures } from "../markdown/list-pictures";
import type { KeepPicture } from "../readers/draft";
import { isPath, listPaths } from "./match-picture-file";

type Change = { readonly from: number; readonly to: number; readonly text: string };

const DATA = /^<?data:([^,]*),/i;

function listNodes(markdown: string): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  markdownParser.parse(markdown).iterate({
    enter: ({ name, node }) => {
      if (name === "Image" || name === "LinkReference") nodes.push(node);
    },
  });
  return nodes;
}

/** An address among its words is not the one that it leads to. */
function findAddress(node: SyntaxNode): SyntaxNode | undefined {
  const wordsEnd = node.name === "Image" ? (node.getChildren("LinkMark")[1]?.to ?? node.to) : node.from;
  return node.getChildren("URL").find(({ from }) => from >= wordsEnd);
}

/**
 * Gives each picture its address in place: one that is defined further down, as Google Docs writes them, and for one
 * that is spelt out as `data:`, the address under which it is kept.
 */
export function placeAddresses(markdown: string, keep: KeepPicture): string {
  if (!markdown.includes("![") || !/data:|\]:/i.test(markdown)) return markdown;
  const textOf = (node?: SyntaxNode | null): string => (node ? markdown.slice(node.from, node.to) : "");
  const keyOf = (label: string): string => tidy(label.replace(/^!?\[|\]$/g, "")).toLowerCase();
  const nodes = listNodes(markdown);
  const changes: Change[] = [];
  const defined = new Map<string, string>();
  for (const node of nodes.filter(({ name }) => name === "LinkReference").reverse()) {
    const address = textOf(findAddress(node));
    const isData = DATA.test(address);
    defined.set(keyOf(textOf(node.getChild("LinkLabel"))), isData ? keep(decodeData(address)) : address);
    if (isData) changes.push({ from: node.from, to: node.to, text: "" });
  }
  for (const image of nodes.filter(({ name }) => name === "Image")) {
    const own = findAddress(image);
    if (own && DATA.test(textOf(own)))
      changes.push({ from: own.from, to: own.to, text: keep(decodeData(textOf(own))) });
    if (own) continue;
    const wordsEnd = image.getChildren("LinkMark")[1]?.to ?? image.to;
    const label = keyOf(textOf(image.getChild("LinkLabel"))) || keyOf(markdown.slice(image.from, wordsEnd));
    if (defined.has(label)) changes.push({ from: wordsEnd, to: image.to, text: `(${defined.get(label)})` });
  }
  const ordered = changes.sort((a, b) => a.from - b.from);
  const changed = ordered.map(({ from, text }, at) => markdown.slice(ordered[at - 1]?.to ?? 0, from) + text);
  return changed.join("") + markdown.slice(ordered.at(-1)?.to ?? 0);
}

function decodeData(address: string): Uint8Array {
  const [head = "", type = ""] = DATA.exec(address) ?? [];
  const data = decodePercent(address.slice(head.length, head.startsWith("<") ? -1 : undefined));
  return Buffer.from(data, /;base64$/i.test(type) ? "base64" : "utf8");
}

/** The addresses by which a text refers to picture files. */
export function listPictureLinks(markdown: string): string[] {
  const addresses = unique(listPictures(markdown).map(({ address }) => address));
  return addresses.filter((address) => isPath(address) && listPaths(address).some(isPictureName));
}
