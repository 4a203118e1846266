// `npm run eval -- DATA [PART...]` and `npm run bench -- DATA [PART...]`: runs the parts in a folder, one after another.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

const [folder, data, ...wanted] = process.argv.slice(2);
const parts = readdirSync(folder)
  .filter((file) => file.endsWith(".ts"))
  .map((file) => path.basename(file, ".ts"));
if (!data || wanted.some((part) => !parts.includes(part))) {
  console.error(`Give the data folder, then any of: ${parts.join(", ")}. See docs/measurements.md.`);
  process.exit(1);
}
if (wanted.length === 1) {
  const { default: run } = await import(pathToFileURL(path.resolve(folder, `${wanted[0]}.ts`)).href);
  console.log(`\n== ${wanted[0]}`);
  await run(path.resolve(data));
  process.exit();
}
// A process each, since a process keeps the first database that it opens.
for (const part of wanted.length > 0 ? wanted : parts) {
  const args = [...process.execArgv, process.argv[1], folder, data, part];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
