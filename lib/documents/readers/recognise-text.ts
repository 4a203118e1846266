import { execFile } from "node:child_process";
import { promisify } from "node:util";
import which from "which";
import { groupBy } from "@/lib/base/collections";
import { MB } from "./limits";

/** `paragraph` and `line` are the same for words that share one. `sure` is from 0 to 100. */
export type RecognisedWord = {
  readonly paragraph: string;
  readonly line: string;
  readonly text: string;
  readonly sure: number;
};

/** Takes an encoded picture. Throws if tesseract fails or the time runs out. */
export type Recogniser = (picture: Uint8Array) => Promise<RecognisedWord[]>;

/** Each language slows tesseract down, and some systems install them all. */
const MAX_LANGUAGES = 4;

/** Null where tesseract is not installed. All that it is given shares one allowance of time. */
export async function findRecogniser(deadline: number): Promise<Recogniser | null> {
  const program = await which("tesseract", { nothrow: true });
  if (!program) return null;
  const run = async (args: string[], input?: Uint8Array): Promise<string> => {
    const timeout = Math.max(1, deadline - Date.now());
    // Tesseract's threads fight each other on a busy machine, and take many times as long.
    const env = { ...process.env, OMP_THREAD_LIMIT: "1" };
    const running = promisify(execFile)(program, args, { timeout, env, maxBuffer: 20 * MB });
    // A program that stops reading reports why by its exit.
    running.child.stdin?.on("error", () => undefined).end(input);
    return (await running).stdout;
  };
  let languages: string[] | undefined;
  return async (picture) => {
    languages ??= (await run(["--list-langs"])).split(/\r?\n/).filter((name) => /^(?!osd|equ|snum)\w+$/.test(name));
    const choice = languages.length > 0 && languages.length <= MAX_LANGUAGES ? ["-l", languages.join("+")] : [];
    return readTable(await run(["stdin", "stdout", ...choice, "-c", "tessedit_create_tsv=1"], picture));
  };
}

function readTable(table: string): RecognisedWord[] {
  return table.split(/\r?\n/).flatMap((row) => {
    const [level, , block, paragraph, line = "", , , , , , confidence, text = ""] = row.split("\t");
    return level === "5" && text.trim()
      ? [{ paragraph: `${block} ${paragraph}`, line, text, sure: Number(confidence) }]
      : [];
  });
}

export function meanConfidence(words: readonly RecognisedWord[]): number {
  return words.reduce((sum, { sure }) => sum + sure, 0) / Math.max(1, words.length);
}

/** What tesseract makes of a bullet. */
const BULLET = /^[•¢©®«°*e] (?=\p{Lu})/u;

/** Paragraphs, each as its lines. An item of a list is a paragraph that starts with "• ". */
export function toParagraphs(words: readonly RecognisedWord[]): string[][] {
  const paragraphs = [...groupBy(words, ({ paragraph }) => paragraph).values()].map((inParagraph) =>
    [...groupBy(inParagraph, ({ line }) => line).values()].map((line) => line.map(({ text }) => text).join(" ")),
  );
  return paragraphs.flat().filter((line) => BULLET.test(line)).length > 1 ? paragraphs.flatMap(splitItems) : paragraphs;
}

function splitItems(lines: readonly string[]): string[][] {
  const items: string[][] = [];
  for (const line of lines) {
    if (items.length === 0 || BULLET.test(line)) items.push([line.replace(BULLET, "• ")]);
    else items.at(-1)?.push(line);
  }
  return items;
}
