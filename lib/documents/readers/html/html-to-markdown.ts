import { wordsIn } from "../../markdown/rich";
import { writeFlow } from "../write-flow";
import { htmlToFlow } from "./html-to-flow";
import { flattenFlow } from "./read-table";

export function htmlToMarkdown(html: string): string {
  return writeFlow(htmlToFlow(html, { findPicture: () => undefined }).blocks);
}

/** The words of generated HTML, a paragraph or broken line to each line. */
export function htmlToLines(html: string): string {
  return `${wordsIn(flattenFlow(htmlToFlow(html).blocks))}\n`;
}
