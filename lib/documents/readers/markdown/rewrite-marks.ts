import { get as findEmoji } from "node-emoji";
import { capitalise } from "@/lib/base/format";
import { toScript } from "@/lib/base/scripts";
import { writeTypedBoxes } from "../write-typed-boxes";
import { strike } from "./strike";

const CRITIC = /\{(--|\+\+|~~|==)((?:(?!\{(?:--|\+\+|~~|==))[\s\S])*?)\1\}/g;
/** Not the comparisons of "a==b or c==d". */
const HIGHLIGHT = /(?<![=A-Za-z\d])==(?![\s=>])((?:(?!==|\n\n)[\s\S])+)(?<![\s<])==(?![=A-Za-z\d])/g;
/** Not "~5 to ~10", nor "~/a and ~/b". */
const ONE_TILDE = /(?<=^|[\s(*_[|>"“])~(?![\s~])((?:(?!\n\n)[^~|])+)(?<![\s([/–-])~(?=$|[\s.,;:!?)*_\]|"”])/g;
const LOWERED = /(?<=[\p{L}\d)])~([+−-]?[\p{L}\d]{1,8})~(?!~)/gu;
const RAISED = /(?<![[^])\^([+−-]?\d{1,8}(?:[.,]\d{1,3})*[+−-]?|\p{L}{1,4}|[*†‡+-])\^(?!\^)/gu;
/** TeX has its own use for carets and tildes. A sum of money is not closed by a sign that touches it. */
const FORMULA = /(\$\$[^$]+\$\$|\$(?![\s\d])[^$\n]+(?<!\s)\$(?!\d))/;
/** A short word is one only after a sentence, since people also point with "^this". */
const BLOCK_ID = /(?:(?:^| )\^(?:[A-Za-z\d-]{6,}|[a-z]+[\d-][a-z\d-]*)|(?<=[.!?]) \^[A-Za-z\d-]+)(?=[ \t]*$)/gm;
const CALLOUT = /^((?: {0,8}>){1,8} ?)\[!([\w-]+)(?:\|[^\]\n]*)?\][+-]?[ \t]*(.*)/gm;
const SHORTCODE = /(?<![\p{L}\d]):([a-z\d_+-]{1,40}):(?![\p{L}\d])/gu;
/** An item's box, its words, and the lines that go on with them. */
const TASK =
  /^([ \t>]*(?:[-*+]|\d{1,9}[.)]) +)\[( ?[xX✓✔] ?|[-~/<>?!]|)\] +(\S.*(?:\n(?![ \t>]*(?:[-*+] |\d{1,9}[.)] |#|\||$)).*)*)/gm;

/** The marks of Obsidian, GitHub, Pandoc and CriticMarkup, as the Markdown that Ibid knows. Code must be masked. */
export function rewriteMarks(markdown: string): string {
  const marked = markdown
    .replace(CRITIC, (_, mark: string, words: string) => writeChange(mark, words))
    .split(FORMULA)
    .map((piece, at) => (at % 2 === 0 ? rewriteInline(piece) : piece))
    .join("")
    .replace(HIGHLIGHT, "$1")
    .replace(BLOCK_ID, "")
    .replace(CALLOUT, (_, quote: string, kind: string, title: string) => {
      const label = `${quote}**${capitalise(kind.toLowerCase())}:**`;
      return title ? `${label} ${title}\n${quote.trimEnd()}` : label;
    })
    .replace(SHORTCODE, (code, name: string) => findEmoji(name) ?? code)
    .replace(TASK, (_, bullet: string, state: string, words: string) => {
      if (state === "-" || state === "~") return bullet + strike(words);
      return `${bullet}[${/[xX✓✔]/.test(state) ? "x" : " "}] ${words}`;
    });
  return writeTypedBoxes(marked);
}

function rewriteInline(text: string): string {
  return text
    .replace(LOWERED, (_, words: string, at: number, all: string) => toScript(words, "sub", all[at - 1] ?? ""))
    .replace(RAISED, (_, words: string, at: number, all: string) => toScript(words, "super", all[at - 1] ?? ""))
    .replace(ONE_TILDE, "~~$1~~");
}

function writeChange(mark: string, words: string): string {
  if (mark === "--") return strike(words);
  if (mark !== "~~") return words;
  const [old = "", replacement = ""] = words.split("~>");
  return `${strike(old)} ${replacement}`;
}
