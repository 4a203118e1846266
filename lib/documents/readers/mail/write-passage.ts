import { splitWhere } from "@/lib/base/collections";
import { joinRich, type TextRun } from "../../markdown/rich";
import { writeLines } from "../../markdown/write";
import type { Part } from "../draft";
import { type Flow, writeFlow } from "../write-flow";
import { writePlainText } from "../write-plain-text";
import type { BodyLine } from "./body-line";
import type { Passage } from "./split-thread";

export function writePassage({ voice, depth, lines }: Passage, isMarkdown: boolean): Part {
  const isText = lines.some(({ content }) => typeof content === "string");
  const text = isText ? lines.map(({ content = "" }) => content).join("\n") : "";
  const written = !isText
    ? writeFlow(toBlocks(lines))
    : isMarkdown
      ? text.trim()
      : writePlain(text, voice === "silent");
  const isQuoted = depth > 0 || (voice !== "silent" && voice.repeated);
  return { markdown: isQuoted && written ? written.replace(/^/gm, "> ") : written, voice };
}

function writePlain(text: string, isSilent: boolean): string {
  return isSilent ? writeLines(text) : restoreLinks(writePlainText(text).trim());
}

/** Outlook and Apple Mail write a link's address after its words, in the middle of the sentence. */
function restoreLinks(markdown: string): string {
  return markdown.replace(/(?<!\S)([^\s<>[\]]+) ?<(https?:[^\s<>()]+)>/g, (_, word: string, address: string) =>
    word.startsWith("http") ? word : `[${word}](${address})`,
  );
}

function toBlocks(lines: readonly BodyLine[]): Flow[] {
  const contents = lines.map(({ content }) => content);
  return splitWhere(contents, (one, before) => !Array.isArray(one) || !Array.isArray(before))
    .map(([first, ...rest]) =>
      Array.isArray(first) ? { kind: "paragraph", text: joinRich([first, ...rest] as TextRun[][], "\n") } : first,
    )
    .filter((block, at, all): block is Flow => block !== undefined && block !== all[at - 1]);
}
