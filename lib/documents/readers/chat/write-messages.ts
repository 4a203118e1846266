import { splitWhere } from "@/lib/base/collections";
import { escapeInline, writeLines } from "../../markdown/write";
import type { Said } from "../../said";
import type { Part } from "../draft";
import { type Flow, writeFlow } from "../write-flow";

/** One message of any chat program. */
export type Message = {
  /** Absent from the program's own lines. */
  readonly sender?: string;
  /** Its sender is a program, and so nobody on the roster. */
  readonly isBot?: boolean;
  /** Beside the sender's name: its time, and the like. */
  readonly caption: string;
  /** "HH:MM" or "HH:MM:SS". */
  readonly time?: string;
  readonly said: Said;
  readonly blocks: readonly Flow[];
  /** What the program says in or of it, such as that a file was left out. It is shown, and is nobody's word. */
  readonly notices?: readonly string[];
};

export function writeMessages(messages: readonly Message[]): Part[] {
  return messages.flatMap(({ sender, isBot, caption, time, said, blocks, notices = [] }): Part[] => {
    const label = sender ? `**${escapeInline(sender)}** · ${escapeInline(caption)}` : `*${escapeInline(caption)}*`;
    const place = time ? { time: time.padEnd(8, ":00") } : undefined;
    // What a message quotes was said by somebody else. A program's words are set apart too, or pages would run them on.
    const shown: readonly Flow[] = isBot ? [{ kind: "quote", blocks }] : blocks;
    const stretches = splitWhere(shown, (block, before) => (block.kind === "quote") !== (before.kind === "quote"));
    return [
      { markdown: label, voice: "silent", place },
      ...stretches.map((some) => ({
        markdown: writeFlow(some),
        voice: some[0]?.kind === "quote" ? { said, quoted: true } : { said, speaker: sender },
      })),
      ...notices.map((text): Part => ({ markdown: writeLines([{ text, italic: true }]), voice: "silent" })),
    ];
  });
}
