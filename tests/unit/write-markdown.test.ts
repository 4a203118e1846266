import fc from "fast-check";
import { expect, test } from "vitest";
import { toScript } from "@/lib/base/scripts";
import { parseMarkdown } from "@/lib/documents/markdown/blocks";
import { flatten } from "@/lib/documents/markdown/flatten";
import { writeLine } from "@/lib/documents/markdown/write";
import { writeFlow } from "@/lib/documents/readers/write-flow";
import { renderNote } from "../support/read-note";

/** An arrow after struck words goes with them, and so does the stop of a struck sentence. */
const seen = (text: string) => text.replace(/[\s>.!-]/g, "");

test("whatever a run holds and wherever it is cut, exactly its unstruck characters are read back", () => {
  const piece = fc.constantFrom(..."a Bo 45 £ , . ( ) ! * _ ~ ~~ \\ [ ] < > & # | 李 - 1.".split(" "), " ", " ");
  const flag = fc.constantFrom(false, false, true);
  const run = fc.record({
    text: fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join("")),
    bold: flag,
    italic: flag,
    struck: flag,
    href: fc.constantFrom(undefined, undefined, undefined, "https://example.org/a_(b)"),
  });
  const property = fc.property(fc.array(run, { minLength: 1, maxLength: 5 }), (some) => {
    const runs = [{ text: "Say " }, ...some];
    const [block] = parseMarkdown(writeLine(runs));
    const { text, insets } = flatten(block.inlines);
    const wordsOf = (isStruck: boolean) =>
      runs.flatMap(({ text, struck = false }) => (struck === isStruck ? text : []));
    expect(seen(insets.map((inset) => inset.text).join(""))).toBe(seen(wordsOf(true).join("")));
    expect(seen(text)).toBe(seen(wordsOf(false).join("")));
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 1500) });
});

test.each([
  ["6", "super", "10", "⁶"],
  ["-3", "super", "10", "⁻³"],
  ["1,2", "super", "£250", "¹˒²"],
  ["2", "sub", "CO", "₂"],
  ["th", "super", "12", "th"],
  ["*", "super", "£250", "*"],
  ["k", "super", "2", "^(k)"],
  ["1a", "super", "£250", "^(1a)"],
] as const)("%s set %s after %s is written %s", (text, script, before, written) => {
  expect(toScript(text, script, before)).toBe(written);
});

test("a list keeps its numbers, labels and boxes at any depth", async () => {
  const item = (level, text, marker?) => ({ kind: "item" as const, level, text, marker });
  const markdown = writeFlow([
    item(0, "Moor at the quay.", "9."),
    item(3, "Not overnight.", "4)"),
    item(3, "Nor on race days.", "(b)"),
    item(0, "Pay the fee.", "12."),
    { kind: "paragraph", text: "Then:" },
    { kind: "paragraph", text: "☐ Book the crane" },
    item(0, "Paint the hull", "☑"),
  ]);
  const paragraphs = (await renderNote(markdown)).nodes.flatMap(({ content }) => content ?? []);
  expect(
    paragraphs.map(({ depth, number, closed, sentences }) => [depth, number ?? closed, sentences[0].text]),
  ).toEqual([
    [1, 9, "Moor at the quay."],
    [2, 4, "Not overnight."],
    [2, undefined, "(b) Nor on race days."],
    [1, 12, "Pay the fee."],
    [0, undefined, "Then:"],
    [1, false, "Book the crane"],
    [1, true, "Paint the hull"],
  ]);
});

test("a paragraph of thousands of links keeps each of them, and its struck words", () => {
  const links = Array.from({ length: 3000 }, (_, at) => `[page ${at}](https://example.org/${at}) ~~was [old] ${at}~~`);
  const flat = flatten(parseMarkdown(links.join(" "))[0].inlines);
  expect([flat.links.length, flat.insets.length, /old|~/.test(flat.text)]).toEqual([3000, 3000, false]);
});
