import { parseDocument } from "yaml";
import type { Finding } from "@/lib/sources/findings";
import { isGenerated } from "../generated";
import { findFrontMatter } from "../markdown/blocks";
import { readChat } from "./chat/read-chat";
import { decodeText } from "./decode-text";
import { describeHidden } from "./describe-hidden";
import { type Draft, fromMetadata, type ReaderInput } from "./draft";
import { removeComments } from "./markdown/remove-comments";
import { rewriteDialects } from "./markdown/rewrite-dialects";
import { findTurns } from "./transcript/find-turns";
import { writeTurns } from "./transcript/write-turns";

const KEYS: readonly [Finding["field"], string[]][] = [
  ["title", ["title"]],
  ["date", ["date", "created", "date created", "created at", "published", "updated", "modified"]],
  ["author", ["author", "authors", "by"]],
];

const UNCLOSED = "A comment is opened and never closed, so all that follows it was left out.";

export async function read(input: ReaderInput): Promise<Draft> {
  const whole = decodeText(input);
  // Ibid's own pages are known by their footnotes and by a comment.
  if (isGenerated(whole)) return { parts: [{ markdown: whole }] };
  const frontMatter = findFrontMatter(whole);
  const bodyStart = frontMatter?.end ?? 0;
  const { text, count, isUnclosed } = removeComments(whole.slice(bodyStart));
  const left = { warnings: describeHidden(count, "comment"), unread: isUnclosed ? [UNCLOSED] : [] };
  // A pasted chat or transcript arrives as Markdown, though it has none of its marks.
  const chat = frontMatter || /\n#{1,6} /.test(text) ? null : readChat(input.name, text, (preamble) => preamble);
  if (chat)
    return {
      ...chat,
      warnings: [...(chat.warnings ?? []), ...left.warnings],
      unread: [...(chat.unread ?? []), ...left.unread],
    };
  const transcript = frontMatter || /\*\*|\]\(|^(?:#{2,6}|[-*]) /m.test(text) ? null : findTurns(text);
  if (transcript) return { ...left, parts: [{ markdown: transcript.preamble }, ...writeTurns(transcript.turns)] };
  const { markdown, hidden } = await rewriteDialects(text, input.keepPicture);
  return {
    parts: [{ markdown: whole.slice(0, bodyStart) + markdown }],
    declared: readFields(frontMatter?.yaml ?? ""),
    unread: left.unread,
    warnings: [...left.warnings, ...describeHidden(hidden, "element")],
  };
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
