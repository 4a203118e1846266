// `ibid compile` on DATA/rust-lang-minutes, and on ten versions of it that share no subject and no sentence.
import path from "node:path";
import { makeFolder, removeFolder, spawnIbid } from "../support/ibid";
import { watchMemory } from "../support/memory";
import { minutesIn, readFolder } from "../support/real-notes";
import { secondsSince } from "../support/timing";

const VERSIONS = 10;
/** The commonest words carry the grammar, and stay. */
const COMMON_WORDS = 150;
const WORD = /\p{L}{3,}/gu;
const CONSONANTS = "bcdfghjklmnpqrstvwxz";

/** Shifts the first consonant of every other word, and every year, by the version's number. */
function disguise(text: string, version: number, common: Set<string>) {
  const shift = (letter: string) => {
    const next = CONSONANTS[(CONSONANTS.indexOf(letter.toLowerCase()) + version) % CONSONANTS.length];
    return letter === letter.toLowerCase() ? next : next.toUpperCase();
  };
  return text
    .replace(WORD, (word) => (common.has(word.toLowerCase()) ? word : word.replace(/[b-df-hj-np-tv-xz]/i, shift)))
    .replace(/\b20[12]\d\b/g, (year) => `${Number(year) - 5 * version}`);
}

async function measure(files: Record<string, string>) {
  const [folder, scratch] = [makeFolder(files), makeFolder()];
  const started = performance.now();
  const command = spawnIbid(["compile", folder, "--out", path.join(scratch, "wiki")], { IBID_DATA_DIR: scratch });
  const memory = watchMemory(command.child.pid);
  if ((await command.ended) !== 0) throw new Error(command.output());
  const seconds = secondsSince(started);
  console.log(
    `${Object.keys(files).length} files: ${seconds.toFixed(1)} s, peak ${memory()} MB. ${/Wrote.*files/.exec(command.output())}`,
  );
  for (const each of [folder, scratch]) removeFolder(each);
  return seconds;
}

export default async function (data: string) {
  const notes = Object.entries(await readFolder(minutesIn(data))).map(([name, bytes]) => [name, bytes.toString()]);
  const counts = new Map<string, number>();
  for (const word of notes.flatMap(([, text]) => text.toLowerCase().match(WORD) ?? []))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const common = new Set([...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, COMMON_WORDS));
  const version = (number: number) =>
    notes.map(([name, text]) => {
      const { dir, name: stem, ext } = path.parse(name);
      return [path.join(`${number}`, dir, disguise(stem, number, common) + ext), disguise(text, number, common)];
    });
  const once = await measure(Object.fromEntries(version(0)));
  const all = await measure(
    Object.fromEntries(Array.from({ length: VERSIONS }, (_, number) => version(number)).flat()),
  );
  console.log(`Growth: ${(all / once).toFixed(1)}×`);
}
