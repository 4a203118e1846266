import fc from "fast-check";
import { expect, test } from "vitest";
import { paragraphsOf, wordingOf } from "../support/list-rendered";
import { makeDocx } from "../support/make-files";
import { readNote, renderNote } from "../support/read-note";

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

const clock = (at: number) => `00:${String(at).padStart(2, "0")}:00`;
const vtt = (...cues: string[]) =>
  `WEBVTT\n\n${cues.map((cue, at) => `${clock(at)}.000 --> ${clock(at + 1)}.000\n${cue}\n`).join("\n")}`;
const srt = (...cues: string[]) =>
  cues.map((cue, at) => `${at + 1}\n${clock(at)},000 --> ${clock(at + 1)},000\n${cue}\n`).join("\n");
const saidIn = async (text: string, name: string) =>
  paragraphsOf(await renderNote(text, name)).map(
    ({ speaker = "?", sentences }) => `${speaker}> ${sentences.map(({ text }) => text).join(" ")}`,
  );

test.each([
  [
    "a block's keyword in subtitles",
    srt("STYLE MATTERS.", "NOTE THE TIME\nREGION"),
    ["?> STYLE MATTERS. NOTE THE TIME REGION"],
  ],
  ["a block's keyword in a cue", vtt("NOTE the time.\nSTYLE"), ["?> NOTE the time. STYLE"]],
  [
    "blocks that are not shown",
    vtt("One.\n\nNOTE\nnot this\nnor this", "Two.").replace(
      "\n\n",
      "\nKind: captions\n\nSTYLE\n::cue {}\n\nREGION\nid:a\n\n",
    ),
    ["?> One. Two."],
  ],
  [
    "two voices in a cue",
    vtt("- <v Ana>Ready?</v>\n- <v.loud Bo>Yes.</v> Doors shut."),
    ["Ana> Ready?", "Bo> Yes.", "?> Doors shut."],
  ],
  ["a cue with no voice", vtt("<v Ana>Who pays?", "I do.", "<v>Me too."), ["Ana> Who pays?", "?> I do. Me too."]],
  ["a colon inside a voice", vtt("<v Ana>Bo Lind: he pays."), ["Ana> Bo Lind: he pays."]],
  [
    "a cue with no name among named ones",
    vtt("Ana: Who pays?", "I do.", "Bo: Good.", "Ana: Yes."),
    ["Ana> Who pays?", "?> I do.", "Bo> Good.", "Ana> Yes."],
  ],
  [
    "names on each line",
    srt("- ANA: Ready?\n- BO: Yes.", "ANA: Go.\n- Wait!"),
    ["ANA> Ready?", "BO> Yes.", "ANA> Go.", "?> Wait!"],
  ],
  ["chevrons", srt("Ana Okoro: Ready?", "All of you?", ">> Yes."), ["Ana Okoro> Ready? All of you?", "?> Yes."]],
  [
    "a colon in speech",
    srt("We need two things.", "Remember: clay and glaze.", "That is all."),
    ["?> We need two things. Remember: clay and glaze. That is all."],
  ],
  ["a number that ends a cue", srt("It costs\n40", "pounds.").replace("40\n\n2\n", "40\n"), ["?> It costs 40 pounds."]],
  ["namesakes", vtt("<v Ana (Sales)>Yes.", "<v Ana (Legal)>No."), ["Ana (Sales)> Yes.", "Ana (Legal)> No."]],
  [
    "captions of three lines",
    vtt("a one", "a one\na two", "a one\na two\na three", "a two\na three\na four"),
    ["?> a one a two a three a four"],
  ],
  ["captions that grow", vtt("we", "we ship", "we ship in May"), ["?> we ship in May"]],
  ["words that are said again", srt("No.", "No.", "No.", "No."), ["?> No. No. No. No."]],
])("cues with %s", async (_what, text, said) => {
  expect(await saidIn(text, text.startsWith("WEBVTT") ? "a.vtt" : "a.srt")).toEqual(said);
});

test("a word that leads into a sentence is no speaker, even where every other cue has one", async () => {
  const text = vtt("Ana: Ready?", "Remember: it needs a permit.", "Bo: Yes.");
  expect(await saidIn(text, "a.vtt")).toEqual(["Ana> Ready?", "?> Remember: it needs a permit.", "Bo> Yes."]);
});

test("struck words in subtitles stay struck", async () => {
  expect((await renderNote(srt("It costs <s>£4</s> £5."), "a.srt")).text).toContain("It costs ~~£4~~ £5.");
});

test("what a program writes, and a voice that it does not know, are nobody's", async () => {
  const text =
    "Ana Okoro  0:05\nWe meet at 10:30\n\n0:09\nFine.\n\nBo Lind  0:12\nGood.\n\nTranscribed by https://otter.ai";
  expect(await saidIn(text, "a.txt")).toEqual(["Ana Okoro> We meet at 10:30", "?> Fine.", "Bo Lind> Good."]);
});

test("a promise by an unknown voice is not that of the file's author", async () => {
  const text =
    "Author: Ana Okoro\nDate: 5 March 2024\n\nBo Lind  0:05\nWho?\n\n0:09\nI will order more clay by Friday.\n\nBo Lind  0:12\nGood.";
  const { author, claims } = await readNote(text, "a.txt");
  expect([author, claims.flatMap(({ owner }) => owner ?? [])]).toEqual(["Ana Okoro", []]);
});

test("an agenda with its times in a column is no transcript", async () => {
  const agenda = "Opening Words  09:00\ncoffee\nBudget Review  09:30\nthe figures";
  expect((await renderNote(agenda, "a.txt")).people).toEqual([]);
});

type Line = [speaker: string, words: string];
const inText = (write: (line: Line, time: string) => string) => (lines: Line[]) =>
  lines.map((line, at) => write(line, clock(at))).join("\n");
const WRITERS: [string, string, (lines: Line[]) => string][] = [
  ["voice spans", "a.vtt", (lines) => vtt(...lines.map(([name, words]) => `<v ${name}>${words}</v>`))],
  ["Zoom's cues", "a.vtt", (lines) => vtt(...lines.map((line) => line.join(": ")))],
  ["subtitles", "a.srt", (lines) => srt(...lines.map((line) => line.join(": ")))],
  ["Teams' cues", "a.txt", inText(([name, words], time) => `${time}.0 --> ${time}.9\n${name}\n${words}`)],
  ["Otter", "a.txt", inText(([name, words], time) => `${name}  ${time}\n${words}\n`)],
  ["Zoom's captions", "a.txt", inText(([name, words], time) => `[${name}] ${time}\n${words}\n`)],
  ["Meet", "a.txt", (lines) => `Transcript\n${inText((line, time) => `${time}\n\n${line.join(": ")}`)(lines)}`],
];
const GUESTS = [
  "jsmith",
  "mark",
  "kim lee",
  "Speaker 2",
  "SPEAKER_01",
  "Sprecher 3",
  "田中 太郎",
  "محمد علي",
  "Дина",
  "Ana's iPhone",
];
const OPENINGS = ["NOTE", "STYLE", "REGION 3", "we", "40", "Lunch", "at 10:30", "好", "a*b", "1."];

test.each(WRITERS)("in %s no word is lost, and none is under another speaker", async (_layout, name, write) => {
  const turn = fc.tuple(fc.constantFrom(...GUESTS), fc.constantFrom(...OPENINGS));
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 3 }), async (guests) => {
      const hosts = Array.from({ length: 6 }, (_, at): Line => [at % 2 ? "Bo Lind" : "Ana Okoro", "so"]);
      const lines = [...hosts.slice(0, 3), ...guests, ...hosts.slice(3)].map(
        ([who, word], at): Line => [who, `${word} word${at}.`],
      );
      const heard = paragraphsOf(await renderNote(write(lines), name)).flatMap(({ speaker, sentences }) =>
        sentences.flatMap(({ text }) => text.split(" ").map((word) => [speaker, word])),
      );
      const said = lines.flatMap(([who, words]) => words.split(" ").map((word) => [who, word]));
      expect(heard.filter(([speaker, word]) => speaker || word !== "Transcript")).toEqual(said);
    }),
    { numRuns: 25 },
  );
});

test("a direct message in Zoom's chat is shown with its recipient, and is not said", async () => {
  const chat = [
    "10:01:02 From Ana Okoro to Everyone:\n\tThe kiln is lit.",
    "10:02:02 From Bo Lind to Ana Okoro(Direct Message):\n\tI am leaving.",
    "10:03:02 From Bo Lind to Everyone:\n\tThe door is shut.",
  ];
  const rendered = await renderNote(chat.join("\n"), "a.txt");
  expect(wordingOf(rendered)).toEqual(["The kiln is lit.", "The door is shut."]);
  expect(rendered.text).toMatch(/to Ana Okoro.*I am leaving/);
});
