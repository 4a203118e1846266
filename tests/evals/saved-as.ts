// One document, saved in each format by LibreOffice, must give the same standing claims with no model.
// LibreOffice 7 cannot write Markdown, so that copy is kept beside the original.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import which from "which";
import { findText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { readWiki } from "../support/read-wiki";
import { compile, newSpace, withPipeline } from "../support/scratch-database";

const ORIGINAL = "tests/evals/data/saved-as/boathouse";
const FILTERS = { html: "html:HTML (StarWriter):EmbedImages", docx: "docx", odt: "odt", rtf: "rtf", pdf: "pdf" };
const STANDING = [
  "The yearly subscription is £345.",
  "The key deposit is £25¹.",
  "The trailer rent is £70.",
  "The floor area is 240 m².",
  "The pump capacity is 10⁵ litres.",
  "The CO₂ limit is 900 ppm.",
  "Picture",
  "Crews sign the log before each outing.",
  "Juniors wear life jackets on the water.",
  "The remaining rules apply only in winter.",
  "Outings end 30 minutes before dusk.",
  "Single sculls stay within 500 metres of the steps.",
  "Boat: Single; Members Summer: £41; Members Winter: £32; Guests Summer: £63; Guests Winter: £54",
  "Boat: Double; Members Summer: £75; Members Winter: £66; Guests Summer: £97; Guests Winter: £88",
];
const SHOWN = ["~~£310~~", "~~The joining fee is £60.~~", "3. Outings", "4. Single", "](picture:"];

function saveCopies(soffice: string): [format: string, bytes: Buffer][] {
  const folder = mkdtempSync(path.join(tmpdir(), "ibid-saved-as-"));
  // With a profile of its own, it does not hand the work to a LibreOffice that is already open.
  const options = ["--headless", `-env:UserInstallation=${pathToFileURL(folder)}/profile`, "--outdir", folder];
  try {
    return Object.entries(FILTERS).map(([format, filter]) => {
      execFileSync(soffice, ["--convert-to", filter, ...options, `${ORIGINAL}.fodt`], { stdio: "pipe" });
      return [format, readFileSync(path.join(folder, `${path.basename(ORIGINAL)}.${format}`))];
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function readCopy(format: string, bytes: Buffer) {
  const grant = await newSpace();
  await compile(grant, [[`boathouse.${format}`, bytes]]);
  const standing = (await readWiki(grant)).claims.filter(({ status }) => status === "standing");
  const { id } = await db().source.findFirstOrThrow({ where: { spaceId: grant.spaceId } });
  return {
    claims: standing.map(({ text }) => text),
    values: standing.flatMap(({ value }) => value ?? []),
    text: (await findText(grant, id))?.text ?? "",
  };
}

function listDifferences(what: string, found: string[], wanted: string[]): string[] {
  return [
    ...wanted.filter((one) => !found.includes(one)).map((one) => `lacks the ${what} “${one}”`),
    ...found.filter((one) => !wanted.includes(one)).map((one) => `adds the ${what} “${one}”`),
  ];
}

export default async () => {
  const soffice = which.sync("soffice", { nothrow: true });
  if (!soffice) return console.log("Skipped: LibreOffice's soffice is not on the PATH.");
  const copies: [string, Buffer][] = [["md", readFileSync(`${ORIGINAL}.md`)], ...saveCopies(soffice)];
  await withPipeline(async () => {
    let right = 0;
    let markdownValues: string[] | undefined;
    for (const [format, bytes] of copies) {
      const { claims, values, text } = await readCopy(format, bytes);
      markdownValues ??= values;
      const misses = [
        ...listDifferences("claim", claims, STANDING),
        ...listDifferences("value", values, markdownValues),
        ...SHOWN.filter((words) => !text.includes(words)).map((words) => `does not show “${words}”`),
      ];
      if (misses.length === 0) right++;
      for (const miss of misses) console.log(`  ${format} ${miss}`);
    }
    const what = `the same ${STANDING.length} standing claims and ${markdownValues?.length} values`;
    console.log(`Saved as: ${right} of ${copies.length} formats give ${what}.`);
    if (right < copies.length) process.exitCode = 1;
  });
};
