import { readFileSync } from "node:fs";
import path from "node:path";
import { findFormat } from "@/lib/sources/formats";
import { wordingOf } from "../support/list-rendered";
import { renderNote } from "../support/read-note";

type Reading = { text: string; sentences: string; missed: string[] };

const collapse = (text: string): string => text.replace(/\s+/g, " ");

/** Every expected phrase must be in the rendered text, or its file must say that a part was not read. */
export default async function (dataFolder: string): Promise<void> {
  const folder = path.join(dataFolder, "formats");
  const expected: Record<string, { phrases: string[] }> = JSON.parse(
    readFileSync(path.join(folder, "expected.json"), "utf8"),
  );
  const counts = { phrases: 0, found: 0, inSentences: 0, reported: 0, lost: 0 };
  for (const [name, { phrases }] of Object.entries(expected)) {
    const readings = await readAll(name, readFileSync(path.join(folder, name)));
    const [text, sentences] = [readings.map((one) => one.text), readings.map((one) => one.sentences)].map((all) =>
      collapse(all.join(" ")),
    );
    const missed = readings.flatMap((one) => one.missed);
    for (const phrase of phrases.map(collapse)) {
      const outcome = text.includes(phrase) ? "found" : missed.length > 0 ? "reported" : "lost";
      counts.phrases++;
      counts[outcome]++;
      if (sentences.includes(phrase)) counts.inSentences++;
      if (outcome !== "found") console.log(`  ${outcome}: ${name}: “${phrase}” ${missed.join(" ")}`);
    }
  }
  console.log(
    `Formats: ${counts.found} of ${counts.phrases} phrases found in ${Object.keys(expected).length} files`,
    `(${counts.inSentences} in citable sentences), ${counts.reported} reported as unread, ${counts.lost} lost silently.`,
  );
  if (counts.lost > 0) process.exitCode = 1;
}

/** A file and, for a mailbox, its messages. */
async function readAll(name: string, bytes: Uint8Array): Promise<Reading[]> {
  const rendered = await renderNote(bytes, name);
  if ("refusal" in rendered) return [{ text: "", sentences: "", missed: [rendered.reason] }];
  // A quoted line's mark is not part of its words.
  const text = rendered.text.replace(/^> /gm, "");
  const messages = findFormat(name) === "mbox" ? rendered.enclosures : [];
  const inner = await Promise.all(messages.map((message) => readAll(message.name, message.bytes)));
  return [{ text, sentences: wordingOf(rendered).join(" "), missed: rendered.unread }, ...inner.flat()];
}
