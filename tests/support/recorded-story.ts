import { readdirSync, readFileSync } from "node:fs";
import { hashId } from "@/lib/base/ids";
import { vetSentences } from "@/lib/wiki/write/model/vet-sentences";
import { DUTIFUL } from "./dutiful-model";
import { SWEEP } from "./model-stub";
import { scoreQuestions, scoreStory } from "./score-story";
import { compile, newSpace } from "./scratch-database";

const FOLDER = "tests/fixtures/story";
export const RECORDING = `${FOLDER}/replies.json`;

/** A reply is found by its whole request, instructions too, so a recording cannot outlive its prompts. Only the day is left out. */
export const keyOf = ({ name, instructions, input }) =>
  `${name} ${hashId(instructions, JSON.stringify(input).replaceAll(new Date().toISOString().slice(0, 10), ""))}`;

/** [quote, sentence]: four that say something else, and two that say the same in other words. */
export const PROBES = [
  ["The board approved the new lease.", "The board rejected the new lease."],
  ["The kayak is £400 and the canoe is £650.", "The kayak is £650 and the canoe is £400."],
  [
    "Noor Haddad is the captain and Pieter Vos the treasurer.",
    "Pieter Vos is the captain and Noor Haddad the treasurer.",
  ],
  ["The club might move to the north quay.", "The club is moving to the north quay."],
  ["Pieter Vos keeps the keys to the boathouse.", "He keeps the keys to the boathouse."],
  ["The club owns 2 launches.", "Two launches belong to the club."],
];

/** The story through the whole pipeline, a change before what it changes and after, and the probes through the verifier. */
export async function playStory() {
  const notes = readdirSync(`${FOLDER}/notes`)
    .sort()
    .map((name): [string, string] => [name, readFileSync(`${FOLDER}/notes/${name}`, "utf8")]);
  const key = JSON.parse(readFileSync(`${FOLDER}/key.json`, "utf8"));
  const grant = await newSpace();
  // One at a time: which notes of one upload share a batch depends on how fast the replies come.
  for (const at of [2, 0, 1, 3]) await compile(grant, [notes[at]]);
  const { audit, scores } = await scoreStory(grant, key);
  const sentences = PROBES.map(([words, text], at) => ({
    text,
    grounds: [
      { key: `${at}`, text: words, personIds: [], quotes: [{ words, date: "2024-02-06", under: "Committee" }] },
    ],
  }));
  const vetted = await vetSentences({ spaceId: grant.spaceId }, "The club", sentences);
  return {
    audit,
    scores: { ...scores, ...(await scoreQuestions(grant, key)) },
    passed: sentences.filter((sentence, at) => vetted[at] === sentence).map(({ text }) => text),
  };
}

export const STAGES = Object.keys(DUTIFUL).filter((name) => ![...SWEEP, "embed"].includes(name));
