import { writeFlow } from "../write-flow";
import { htmlToFlow } from "./html-to-flow";

export function htmlToMarkdown(html: string): string {
  return writeFlow(htmlToFlow(html, { findPicture: () => undefined }).blocks);
}
