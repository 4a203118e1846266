import type { RenderInput } from "../rendered";
import { decodeText } from "./decode-text";
import { type Draft, Refused } from "./draft";
import { listCues } from "./transcript/list-cues";
import { writeTurns } from "./transcript/write-turns";

export function read(input: RenderInput): Draft {
  const text = decodeText(input);
  const { turns } = listCues(text, input.format === "vtt" || undefined);
  if (turns.length === 0 && text.replace(/^\s*WEBVTT.*/, "").trim()) {
    throw new Refused("The file has no timed cues, so it is not VTT or SRT. Add it as .txt if it is plain text.");
  }
  return { parts: writeTurns(turns) };
}
