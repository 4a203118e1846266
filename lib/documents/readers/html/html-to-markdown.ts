import type { Root, RootContent } from "hast";
import rehypeParse from "rehype-parse";
import rehypeRemark from "rehype-remark";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { isBlock, simplify } from "./simplify";
import { writeHtmlTable } from "./write-html-table";

/** Remark's time grows with the square of a node's children, so a long text is converted in batches. */
const BATCH = 100;
/** Remark escapes addresses so that they do not become links, which is harmless here. */
const IN_ADDRESS = /(?<=https?)\\(?=:\/\/)|(?<=www)\\(?=\.)|(?<=\w)\\(?=@\w)/g;

const converter = unified()
  .use(rehypeParse)
  .use(rehypeRemark, {
    document: true,
    handlers: { table: (_state, table) => ({ type: "html", value: writeHtmlTable(table) }) },
  })
  .use(remarkGfm)
  .use(remarkStringify, {
    bullet: "-",
    rule: "-",
    handlers: { break: (_node, _parent, { stack }) => (stack.includes("headingAtx") ? " " : "  \n") },
  });

export function htmlToMarkdown(html: string): string {
  const batches: RootContent[][] = [[]];
  for (const node of simplify(converter.parse(html).children)) {
    if ((batches.at(-1)?.length ?? 0) >= BATCH && isBlock(node)) batches.push([]);
    batches.at(-1)?.push(node);
  }
  return batches
    .map((children) => converter.stringify(converter.runSync({ type: "root", children } satisfies Root)).trim())
    .filter(Boolean)
    .join("\n\n")
    .replace(IN_ADDRESS, "")
    .replace(/^ +$/gm, "")
    .replace(/\n{3,}/g, "\n\n");
}

/** The words of generated HTML, a paragraph or broken line to each line. */
export function htmlToLines(html: string): string {
  const { children } = converter.parse(html.replace(/<br \/>|<\/(?:p|h\d)>/g, "$&\n"));
  const textOf = (node: RootContent): string =>
    node.type === "text" ? node.value : "children" in node ? node.children.map(textOf).join("") : "";
  return children.map(textOf).join("");
}
