import { expect, test } from "vitest";
import { paragraphsOf } from "../support/list-rendered";
import { makeDocx } from "../support/make-files";
import { renderNote } from "../support/read-note";

const turnsOf = (rendered) =>
  paragraphsOf(rendered).map(({ speaker, sentences }) => [
    speaker,
    ...sentences.map(({ text, place }) => `${place?.time} ${text}`),
  ]);

test.each([
  [
    "a.vtt",
    `\uFEFFWEBVTT\n\nNOTE made by a program\n\n0f8fad5b-d9cb-469f-a165-70867728950e/1-0\n00:01:02.000 --> 00:01:03.000\n<v Ana>I will own the</v>
\n0f8fad5b-d9cb-469f-a165-70867728950e/1-1\n00:01:03.000 --> 00:01:04.000\n<v Ana>migration.</v>\n\n01:09.000 --> 01:10.000\n<v Ana>R&amp;D agreed.</v>\n`,
  ],
  [
    "a.srt",
    "1\n00:01:02,000 --> 00:01:03,000\nAna: I will own the\n\n2\n00:01:03,000 --> 00:01:04,000\nAna: migration.\n3\n00:01:09,000 --> 00:01:10,000\n<i>R&D agreed.</i>",
  ],
])("the cues of %s are one turn, and each sentence has its time", async (name, text) => {
  const rendered = await renderNote(text.replaceAll("\n", "\r\n"), name);
  expect(turnsOf(rendered)).toEqual([["Ana", "00:01:02 I will own the migration.", "00:01:09 R&D agreed."]]);
  expect(rendered.people).toEqual(["Ana"]);
});

const TURNS = [
  ["Ana Okoro", "0:05", "Heron is late."],
  ["Bo Lind", "0:12", "I will call them."],
  ["Ana Okoro", "0:30", "Good."],
];
const EXPECTED = TURNS.map(([name, time, words]) => [name, `00:0${time} ${words}`]);

test.each([
  ["Otter", "a.txt", (name, time, words) => `${name}  ${time}\n${words}\n`],
  ["a paste from Otter", "a.md", (name, time, words) => `${name}  ${time}\n${words}\n`],
  ["Zoom's captions", "a.txt", (name, time, words) => `[${name}] 00:0${time}\n${words}\n`],
  ["Zoom's chat", "a.txt", (name, time, words) => `00:0${time} From ${name} to Everyone:\n\t${words}`],
  [
    "Teams",
    "a.txt",
    (name, time, words) => `0:${time}.0 --> 0:1:0.0\n${name.replace(/(.+) (.+)/, "$2, $1")}\n${words}`,
  ],
  ["a time first", "a.txt", (name, time, words) => `[00:0${time}] ${name}: ${words}`],
  ["a time after the name", "a.txt", (name, time, words) => `${name} (${time}): ${words}`],
  ["Markdown", "a.md", (name, time, words) => `**${name}** [${time}](https://a.test): ${words}\n`],
])("the layout of %s", async (_layout, name, write) => {
  expect(turnsOf(await renderNote(TURNS.map((turn) => write(...turn)).join("\n"), name))).toEqual(EXPECTED);
});

test("a Teams transcript saved as Word", async () => {
  const file = makeDocx(TURNS.map(([name, time, words]) => `\n${name}   ${time}\n${words}`));
  expect(turnsOf(await renderNote(file, "a.docx"))).toEqual(EXPECTED);
});

test("an agenda with times is no transcript", async () => {
  const agenda = "09:00 Welcome: coffee and badges\n09:30 Budget Review: the figures\n11:00 Lunch: in the hall";
  expect(await renderNote(agenda, "a.txt")).toMatchObject({ text: agenda, people: [], places: [] });
});

test("scrolling captions say each line once", async () => {
  const lines = ["we ship", "on the first", "of May", "this year"];
  const cues = lines.map((line, at) => `00:0${at}.000 --> 00:0${at + 1}.000\n${lines[at - 1] ?? ""}\n${line}`);
  expect(turnsOf(await renderNote(`WEBVTT\n\n${cues.join("\n\n")}`, "a.vtt"))).toEqual([
    [undefined, `00:00:00 ${lines.join(" ")}`],
  ]);
});
