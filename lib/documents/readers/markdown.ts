import { parseDocument } from "yaml";
import type { Finding } from "@/lib/sources/findings";
import { findFrontMatter } from "../markdown/blocks";
import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import { type Draft, fromMetadata } from "./draft";
import { findTurns } from "./transcript/find-turns";
import { writeTurns } from "./transcript/write-turns";

const KEYS: readonly [Finding["field"], string[]][] = [
  ["title", ["title"]],
  ["date", ["date", "created", "date created", "created at", "published", "updated", "modified"]],
  ["author", ["author", "authors", "by"]],
];

export function read(input: RenderInput): Draft {
  const text = decodeText(input);
  const frontMatter = findFrontMatter(text);
  // A pasted transcript arrives as Markdown, though it has none of its marks.
  const transcript = frontMatter || /\*\*|\]\(|^(?:#{2,6}|[-*]) /m.test(text) ? null : findTurns(text);
  if (transcript) return { parts: [{ markdown: transcript.preamble }, ...writeTurns(transcript.turns)] };
  return { parts: [{ markdown: text }], declared: readFields(frontMatter?.yaml ?? "") };
}

function readFields(yaml: string): Finding[] {
  const { contents } = parseDocument(yaml, { schema: "failsafe" });
  const fields = new Map<string, string>();
  for (const pair of contents && "items" in contents ? contents.items : []) {
    if (!("key" in pair) || !pair.value) continue;
    const values = [pair.value.toJSON()].flat(3).filter((value) => typeof value === "string");
    const key = String(pair.key).toLowerCase().replace(/[_-]/g, " ");
    fields.set(key, values.join(", ").replace(/\[\[|\]\]/g, ""));
  }
  return fromMetadata(KEYS.flatMap(([field, keys]) => keys.map((key) => [field, fields.get(key)] as const)));
}
