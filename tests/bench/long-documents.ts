import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "@/lib/platform/settings";
import { findFormat } from "@/lib/sources/formats";
import { makeDocx, makeEpub, makeMail, makeMbox, makePdf, makePptx, makeXlsx, makeZip } from "../support/make-files";

type Section = { title: string; lines: string[] };

const SECTIONS = 200;
const MOST_GROWTH = 12;
const RUNS = 3;

const asText = ({ title, lines }: Section): string => `## ${title}\n\n${lines.join("\n\n")}\n\n`;
const asHtml = ({ title, lines }: Section): string => `<h2>${title}</h2><p>${lines.join("</p><p>")}</p>`;
const asRows = (sections: Section[]): string[][] =>
  sections.flatMap(({ title, lines }) => lines.map((line) => [title, line]));
const clock = (second: number): string => new Date(second * 1000).toISOString().slice(11, 23);

const SAVERS: Record<string, (sections: Section[]) => string | Uint8Array> = {
  md: (sections) => sections.map(asText).join(""),
  "links.md": (sections) =>
    asRows(sections)
      .map(([title], at) => `[${title}](https://example.org/${at})`)
      .join(" "),
  txt: (sections) => sections.map(asText).join(""),
  html: (sections) => `<title>Log</title><body><article>${sections.map(asHtml).join("")}</article>`,
  pdf: (sections) => makePdf(sections.map(({ title, lines }) => [{ text: title, size: 16, y: 80 }, ...lines])),
  docx: (sections) => makeDocx(sections.flatMap(({ title, lines }) => [{ heading: title }, ...lines])),
  pptx: (sections) => makePptx(sections.map(({ title, lines }) => ({ title, bullets: lines }))),
  xlsx: (sections) => makeXlsx({ Log: asRows(sections) }),
  csv: (sections) =>
    asRows(sections)
      .map((row) => row.join(";"))
      .join("\n"),
  epub: (sections) => makeEpub(sections.map(asHtml)),
  rtf: (sections) => `{\\rtf1 ${sections.flatMap(({ lines }) => lines).join("\\par\n")}}`,
  eml: (sections) => makeMail({ text: sections.map(asText).join("") }),
  mbox: (sections) => makeMbox(sections.map((section) => ({ subject: section.title, text: asText(section) }))),
  vtt: (sections) =>
    `WEBVTT\n\n${asRows(sections)
      .map(([, line], at) => `${clock(at)} --> ${clock(at + 1)}\n<v ${at % 3 ? "Ana" : "Bo"}>${line}`)
      .join("\n\n")}`,
  zip: (sections) => makeZip(Object.fromEntries(sections.map((section) => [`${section.title}.md`, asText(section)]))),
};

/** Runs in a process of its own. A tiny file loads the libraries first, so that their cost hides no growth. */
const MEASURE = `
  import { readFileSync } from "node:fs";
  const [program, format, tiny, file] = process.argv.slice(1);
  const { default: render } = await import(program);
  const read = (name) => render({ name, format, bytes: readFileSync(name), maxFileBytes: 2 ** 30 });
  await read(tiny);
  const before = process.cpuUsage();
  const { reason } = await read(file);
  if (reason) throw new Error(reason);
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ ms: (user + system) / 1000, mb: process.resourceUsage().maxRSS / 1024 }));
`;

/** Generates its own documents, so the data folder is not read. Needs the built program. */
export default async function (_dataFolder: string): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "ibid-bench-"));
  const program = pathToFileURL(packagePath("dist", "render.thread.js")).href;
  console.log(
    `Reading ${SECTIONS} and ${SECTIONS * 10} sections of ten sentences: CPU time and peak memory, least of ${RUNS} runs`,
  );
  try {
    for (const [extension, save] of Object.entries(SAVERS)) {
      const [tiny, ...files] = [2, SECTIONS, SECTIONS * 10].map((count) => {
        const file = path.join(folder, `${count}.${extension}`);
        writeFileSync(file, save(Array.from({ length: count }, (_, number) => makeSection(number))));
        return file;
      });
      const [short, long] = files.map((file) => measure([program, findFormat(file), tiny, file]));
      const [time, memory] = [long.ms / short.ms, long.mb / short.mb];
      const figures = (key: "ms" | "mb"): string => `${Math.round(short[key])} → ${Math.round(long[key])}`;
      console.log(
        `  ${extension.padEnd(8)} ${figures("ms")} ms (${time.toFixed(1)}×), ${figures("mb")} MB (${memory.toFixed(1)}×)`,
      );
      if (Math.max(time, memory) > MOST_GROWTH) process.exitCode = 1;
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function makeSection(number: number): Section {
  const line = (step: number): string =>
    `Board KX-${number} passed check ${step} in Oslo, and the team agreed to ship it in week ${(number * step) % 52}.`;
  return { title: `Review ${number}`, lines: Array.from({ length: 10 }, (_, step) => line(step)) };
}

function measure(args: string[]): { ms: number; mb: number } {
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", MEASURE, ...args], { encoding: "utf8" })),
  );
  return { ms: Math.min(...runs.map(({ ms }) => ms)), mb: Math.min(...runs.map(({ mb }) => mb)) };
}
