// Small files that invite a misreading, with no model. ONLY=id,id picks some cases and prints what was made of them.
import { readFileSync } from "node:fs";
import path from "node:path";
import { findText } from "@/lib/documents/read-documents";
import { db } from "@/lib/platform/db";
import { readWiki } from "../support/read-wiki";
import { compile, newSpace, withPipeline } from "../support/scratch-database";

async function readCase(folder: string, names: string[]) {
  const grant = await newSpace();
  await compile(
    grant,
    names.map((name) => [name, readFileSync(path.join(folder, name))]),
  );
  const { claims, titles, page, faults } = await readWiki(grant);
  const sources = await db().source.findMany({ where: { spaceId: grant.spaceId } });
  const texts = await Promise.all(sources.map(({ id }) => findText(grant, id)));
  // An action's owner counts among its words, since "I will" is right only under the right name.
  const wordsOf = ({ text, value, owner }) => [text, value, owner && text.replace(/^I\b/, owner)].join(" · ");
  const having = (...statuses: string[]) => claims.filter(({ status }) => statuses.includes(status));
  return {
    ...{ sources, titles, faults },
    text: texts.map((one) => one?.text ?? "").join("\n"),
    undisputed: having("standing").map(wordsOf).join("\n"),
    standing: having("standing", "disputed").map(wordsOf).join("\n"),
    openActions: having("standing", "disputed")
      .filter(({ kind, value }) => kind === "action" && value === "open")
      .map(wordsOf)
      .join("\n"),
    page: titles.map(page).join("\n"),
  };
}

function listMisses(wanted, read: Awaited<ReturnType<typeof readCase>>): string[] {
  const check = (key: string, text: string, shouldHave: boolean) =>
    (wanted[key] ?? []).filter((phrase) => text.includes(phrase) !== shouldHave).map((phrase) => `${key} “${phrase}”`);
  return [
    ...check("textHas", read.text, true),
    ...check("textLacks", read.text, false),
    ...check("standingHas", read.undisputed, true),
    ...check("standingLacks", read.standing, false),
    ...check("openActionsLack", read.openActions, false),
    ...check("pageHas", read.page, true),
    ...check("pageLacks", read.page, false),
    ...(wanted.date && !read.sources.some(({ date }) => date === wanted.date) ? [`date ${wanted.date}`] : []),
    ...(wanted.pages !== undefined && read.titles.length !== wanted.pages ? [`${wanted.pages} pages`] : []),
    ...Object.entries(read.faults).flatMap(([kind, { length }]) => (length > 0 ? kind : [])),
  ];
}

export default (data: string) =>
  withPipeline(async () => {
    const folder = path.join(data, "faults", "files");
    const only = process.env.ONLY?.split(",");
    const cases = JSON.parse(readFileSync(path.join(folder, "cases.json"), "utf8")).filter(
      ({ id }) => !only || only.includes(id),
    );
    let right = 0;
    for (const wanted of cases) {
      const read = await readCase(folder, wanted.files);
      const misses = listMisses(wanted, read);
      if (misses.length === 0) right++;
      else console.log(`  ${wanted.id}: ${misses.join("; ")}`);
      if (!only) continue;
      const notes = read.sources.map(({ name, date, reason, unread, warnings }) =>
        [name, date, reason, ...unread, ...warnings].filter(Boolean).join(" · "),
      );
      console.log([`\n=== ${wanted.id}`, ...notes, read.text, "--- standing", read.standing, read.page].join("\n"));
    }
    console.log(`Files: ${right} of ${cases.length} cases read as they show.`);
    if (right < cases.length) process.exitCode = 1;
  });
