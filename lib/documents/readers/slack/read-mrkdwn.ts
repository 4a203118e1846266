import * as emoji from "node-emoji";
import type { TextRun } from "../../markdown/rich";
import { markupReader } from "../chat/read-markup";
import type { Flow } from "../write-flow";
import type { Names } from "./message";

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const REFERENCE = String.raw`<[^<>\s][^<>\n]*>`;
/** Slack's names for what the library knows by another. */
const ALIASES: Record<string, string> = { thumbsup: "+1", thumbsdown: "-1", thinking_face: "thinking" };

const decodeEntities = (text: string): string => text.replace(/&(?:amp|lt|gt);/g, (name) => ENTITIES[name] ?? name);

/** A workspace's own emoji stays as its name. */
export function emojiOf(name: string): string {
  return name.startsWith("skin-tone-") ? "" : (emoji.get(ALIASES[name] ?? name) ?? `:${name}:`);
}

/** A function that reads Slack's markup, with its mentions, links and emoji. */
export function mrkdwnReader(names: Names): (text: string) => Flow[] {
  const read = (match: string): TextRun =>
    match.startsWith(":") ? { text: emojiOf(match.slice(1, -1)) } : readReference(match, names);
  return markupReader({
    pattern: String.raw`${REFERENCE}|(?<![\p{L}\d]):[a-z\d_+-]{1,60}:(?![\p{L}\d])`,
    read,
    decode: (text, isCode) =>
      decodeEntities(isCode ? text.replace(new RegExp(REFERENCE, "g"), (match) => read(match).text) : text),
  });
}

/** `<@U1>`, `<#C1|general>`, `<!here>` or `<https://example.org|the plan>`. */
function readReference(match: string, names: Names): TextRun {
  const [target = "", ...rest] = decodeEntities(match.slice(1, -1)).split("|");
  const [mark, id, label] = [target.charAt(0), target.slice(1), rest.join("|")];
  if (mark === "@" || mark === "#") return { text: mark + (names.get(id) ?? (label || id)) };
  if (mark === "!")
    return { text: /^(?:here|channel|everyone)$/.test(id) ? `@${id}` : label || `@${id.replace(/^subteam\^/, "")}` };
  return /^[a-z]+:/i.test(target)
    ? { text: label || target.replace(/^mailto:/, ""), href: target }
    : { text: decodeEntities(match) };
}
