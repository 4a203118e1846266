import { joinRich, splitLines, type TextRun } from "../../markdown/rich";
import type { Flow } from "../write-flow";
import type { Element, Names } from "./message";
import { emojiOf } from "./read-mrkdwn";

export type Reading = { readonly names: Names; readonly readMrkdwn: (text: string) => Flow[] };

/** Slack's blocks as text. Buttons, menus and the like give none. */
export function readBlocks(blocks: readonly Element[], reading: Reading): Flow[] {
  return blocks.flatMap((block) => readBlock(block, reading));
}

function readBlock(block: Element, reading: Reading): Flow[] {
  const { type, text, elements = [], fields = [], rows = [], style, indent = 0, offset = 0 } = block;
  const runsOf = (element: Element): TextRun[] => listRuns(element, reading.names);
  const paragraphs = (): Flow[] => splitLines(runsOf(block)).map((line) => ({ kind: "paragraph", text: line }));
  switch (type) {
    case "rich_text":
    case "context":
    case "section":
    case "header":
      return readBlocks([...(typeof text === "object" ? [text] : []), ...fields, ...elements], reading);
    case "mrkdwn":
    case "markdown":
      return reading.readMrkdwn(typeof text === "string" ? text : "");
    case "plain_text":
    case "rich_text_section":
      return paragraphs();
    case "rich_text_quote":
      return [{ kind: "quote", blocks: paragraphs() }];
    case "rich_text_preformatted":
      return [
        {
          kind: "code",
          text: runsOf(block)
            .map((run) => run.text)
            .join(""),
        },
      ];
    case "rich_text_list":
      return elements.map((item, at) => ({
        kind: "item",
        level: indent,
        marker: style === "ordered" ? `${offset + at + 1}.` : undefined,
        text: runsOf(item),
      }));
    case "table":
      return [{ kind: "table", rows: rows.map((cells) => cells.map((cell) => ({ text: runsOf(cell) }))) }];
    default:
      return [];
  }
}

function listRuns(element: Element, names: Names): TextRun[] {
  if (element.elements) return joinRich(element.elements.map((inner) => listRuns(inner, names)));
  const { bold, italic, strike: struck, code } = typeof element.style === "object" ? element.style : {};
  return [{ text: wordsOfElement(element, names), bold, italic, struck, code, href: element.url }];
}

function wordsOfElement(element: Element, names: Names): string {
  const {
    type,
    text,
    url,
    name = "",
    unicode = "",
    range,
    value,
    fallback,
    user_id,
    channel_id,
    usergroup_id,
  } = element;
  const id = user_id ?? channel_id ?? usergroup_id;
  if (id && type !== "message_mention") return (channel_id ? "#" : "@") + (names.get(id) ?? id);
  if (type === "broadcast") return `@${range ?? "channel"}`;
  if (type !== "emoji") return (typeof text === "string" && text) || url || fallback || value || "";
  const isSpelt = /^1?[\da-f]{4}(?:-1?[\da-f]{4}){0,9}$/i.test(unicode);
  return isSpelt
    ? String.fromCodePoint(...unicode.split("-").map((point) => Number.parseInt(point, 16)))
    : emojiOf(name);
}
