import type { Rich } from "../../markdown/rich";

/** What was said from one moment on. It has no speaker where the file does not show whose it is. */
export type Turn = {
  readonly time?: string;
  readonly speaker?: string;
  readonly text: Rich;
  /** Somebody else speaks from here on, as a dash in subtitles shows. */
  readonly isNewVoice?: boolean;
  /** The program wrote it, and nobody said it. */
  readonly isNotice?: boolean;
};

/** `preamble` is the text before the first turn. */
export type Transcript = { readonly preamble: string; readonly turns: Turn[] };

/** "1:02", "0:0:3.2" or "01:02:03,400" as "HH:MM:SS". */
export function toTime(written: string): string {
  const parts = written
    .replace(/[.,].*/, "")
    .split(":")
    .map(Number);
  const seconds = parts.reduce((sum, part) => sum * 60 + part, 0);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}
