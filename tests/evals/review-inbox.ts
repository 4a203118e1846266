// What a person is asked to review after real minutes have been compiled.
import { readFileSync } from "node:fs";
import path from "node:path";
import { findFiles } from "@/lib/sources/read-files";
import { signUp } from "../support/api";
import { startIbid } from "../support/ibid";

const MOST_ITEMS = 29;

export default async function (data: string): Promise<void> {
  const ibid = await startIbid();
  try {
    const ana = await signUp(ibid.url);
    const files = await findFiles(path.join(data, "rust-lang-minutes"));
    await ana.compile(Object.fromEntries(files.map(({ name, file }) => [name, readFileSync(file)])));
    const { disputes, duplicates } = await ana.get("review");
    console.log(`The inbox has ${disputes.length} disputes and ${duplicates.length} possible duplicates.`);
    for (const { claims } of disputes) console.log(`  ${claims.map(({ text }) => text).join(" | ")}`);
    for (const { from, into } of duplicates) console.log(`  ${from.name} (${from.type}) | ${into.name} (${into.type})`);
    const ended = (await ana.list("claims", "status=superseded")).filter(({ kind }) => kind !== "action");
    console.log(`${ended.length} claims other than actions are superseded.`);
    for (const { text, supersededBy } of ended)
      console.log(`  ${text} → ${(await ana.get(`claims/${supersededBy}`)).text}`);
    if (disputes.length + duplicates.length > MOST_ITEMS) process.exitCode = 1;
  } finally {
    await ibid.dispose();
  }
}
