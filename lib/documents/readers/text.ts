import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import type { Draft } from "./draft";
import { findTurns } from "./transcript/find-turns";
import { writeTurns } from "./transcript/write-turns";
import { writePlainText } from "./write-plain-text";

export function read(input: RenderInput): Draft {
  const text = decodeText(input);
  const { preamble, turns } = findTurns(text) ?? { preamble: text, turns: [] };
  return { parts: [{ markdown: writePlainText(preamble) }, ...writeTurns(turns)] };
}
