import { splitWhere } from "@/lib/base/collections";
import { type Rich, toRuns, wordsIn } from "../../markdown/rich";
import { writeLines } from "../../markdown/write";
import type { Part } from "../draft";
import { findTurns } from "../transcript/find-turns";
import { writeTurns } from "../transcript/write-turns";
import { writeFlow } from "../write-flow";
import type { WordBlock } from "./to-block";

/** Teams saves its transcripts as Word documents. Nobody spoke a table or a list, so a transcript ends at the first. */
export function writeDocument(body: readonly WordBlock[], notes: readonly WordBlock[]): Part[] {
  const lines: Rich[] = [];
  for (const block of body) {
    if (block.kind !== "paragraph" && block.kind !== "heading") break;
    lines.push(block.text);
  }
  // Turns are plain text, in which struck words would stand.
  const isPlain = lines.every((line) => toRuns(line).every(({ struck }) => !struck));
  const transcript = isPlain ? findTurns(lines.map(wordsIn).join("\n")) : null;
  if (!transcript) return writeBlocks([...body, ...notes]);
  const rest = writeBlocks([...body.slice(lines.length), ...notes]);
  return [{ markdown: writeLines(transcript.preamble) }, ...writeTurns(transcript.turns), ...rest];
}

function writeBlocks(blocks: readonly WordBlock[]): Part[] {
  return splitWhere(blocks, (block, before) => block.isContents !== before.isContents).map((some) => ({
    markdown: writeFlow(some),
    voice: some[0]?.isContents ? "silent" : undefined,
  }));
}
