import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { renderNote } from "../support/read-note";

const TARGET = 0.95;
const readJson = (file: string | URL) => JSON.parse(readFileSync(file, "utf8"));

/** The right date of each file, by set. */
const GOLD: Record<string, (folder: string) => [file: string, date: string][]> = {
  // The team names each file after the day of its meeting.
  "rust-lang-minutes": (folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((file) => {
      const day = /(\d{4})[-.](\d\d)[-.](\d\d).*\.md$/.exec(file)?.slice(1).join("-");
      return day ? [[file, day]] : [];
    }),
  "ethereum-calls": () => Object.entries(readJson(new URL("data/call-dates.json", import.meta.url)).dates),
  "govuk-decisions": (folder) => readJson(path.join(folder, "gold.json")).records.map(({ file, date }) => [file, date]),
};

export default async function (dataFolder: string): Promise<void> {
  for (const [set, listGold] of Object.entries(GOLD)) {
    const folder = path.join(dataFolder, set);
    const gold = listGold(folder);
    const counts = { right: 0, undated: 0, wrong: 0 };
    for (const [file, expected] of gold) {
      const { date = null } = await renderNote(readFileSync(path.join(folder, file)), file);
      counts[date === expected ? "right" : date ? "wrong" : "undated"]++;
      if (date !== expected) console.log(`  ${set}/${file}: ${date ?? "undated"}, expected ${expected}`);
    }
    const share = counts.right / gold.length;
    console.log(
      `Dates, ${set}: ${counts.right} of ${gold.length} right (${(share * 100).toFixed(1)}%),`,
      `${counts.undated} undated, ${counts.wrong} wrong.`,
    );
    if (share < TARGET) process.exitCode = 1;
  }
}
