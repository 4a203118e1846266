import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, expect, test } from "vitest";
import { findDeadLinks } from "../support/dead-links";
import { cleanEnvironment, makeFolder, removeFolder, runIbid, spawnIbid } from "../support/ibid";
import { startModelStub } from "../support/model-stub";
import { findProgram } from "../support/needs";

let root: string;
afterEach(() => removeFolder(root));

const at = (name: string) => path.join(root, name);
const compile = (env = {}, ...flags: string[]) =>
  runIbid(["compile", at("in"), "--out", at("in/wiki"), ...flags], { IBID_DATA_DIR: at("data"), ...env });
const readWiki = () =>
  Object.fromEntries(
    readdirSync(at("in/wiki"), { recursive: true })
      .filter((name) => name.endsWith(".md"))
      .map((name) => [name, readFileSync(at(`in/wiki/${name}`), "utf8")]),
  );

test("a folder becomes a Markdown wiki, and later runs do only what changed", async () => {
  root = makeFolder({
    "in/heron.md": "# Heron\n\nHeron is a booking system. Ana Okoro leads Heron. The quota is 500.",
    "in/wren.md": "# Wren\n\nWren is a label printer.",
    "in/egret.md": "# Egret\n\nEgret is a mail relay.",
    "in/logo.bmp": "x",
    "in/.git/notes.md": "Hidden runs in Oslo.",
    "in/wiki/mine.md": "Not Ibid's.",
  });
  expect(await compile()).toEqual({
    code: 0,
    output: expect.stringMatching(/100%[\s\S]*skipped: logo.bmp[\s\S]*1 source is not in the wiki: 1 unsupported/),
  });
  const first = readWiki();
  expect(
    Object.keys(first)
      .filter((name) => /^(articles|people)/.test(name))
      .sort(),
  ).toEqual(["articles/egret.md", "articles/heron.md", "articles/wren.md"]);
  expect(first["articles/heron.md"]).toMatch(
    /^---\ntitle: Heron\n[\s\S]*\[\^1\]: As written in \[heron.md\]\(..\/sources\/heron.md\)/,
  );
  expect(findDeadLinks(first)).toEqual([]);
  expect((await compile()).output).toMatch(/0 new or changed, 0 gone[\s\S]*Wrote 0 of/);

  writeFileSync(at("in/heron.md"), readFileSync(at("in/heron.md"), "utf8").replace("500", "50"));
  rmSync(at("in/egret.md"));
  await compile();
  const last = readWiki();
  expect(last["articles/heron.md"]).toContain("The quota is 50.");
  expect(JSON.stringify(last)).not.toMatch(/\b500\b|egret/i);
  expect([last["articles/wren.md"], last["mine.md"]]).toEqual([first["articles/wren.md"], "Not Ibid's."]);
});

test("a file that fails makes the exit code 1, and the rest is still compiled, by the model if one is set", async () => {
  root = makeFolder({ "in/heron.md": "Heron runs in Oslo.", "in/bad.txt": Buffer.from([0xe9]) });
  const stub = await startModelStub();
  const result = await compile({ OPENAI_BASE_URL: stub.url }).finally(stub.close);
  expect(result).toEqual({ code: 1, output: expect.stringContaining("failed: bad.txt: The file's encoding") });
  expect(readWiki()["articles/heron.md"]).toContain("As recorded");
});

test("a dry run prints the estimate and spends nothing; a model that is set later reprocesses only when asked", async () => {
  root = makeFolder({ "in/heron.md": "Heron runs in Oslo." });
  const stub = await startModelStub();
  const model = { OPENAI_BASE_URL: stub.url, IBID_INPUT_PRICE: "100" };
  try {
    expect((await compile(model, "--dry-run")).output).toMatch(
      /1 of them new[\s\S]*Estimate: about [\d,]+ tokens \(\$0\.\d\d\)/,
    );
    expect([stub.calls, readdirSync(root), readdirSync(at("in"))]).toEqual([[], ["in"], ["heron.md"]]);
    await compile();
    expect([(await compile(model)).output, stub.calls]).toEqual([
      expect.stringContaining("--reprocess reads them again, for about"),
      [],
    ]);
    await compile(model, "--reprocess");
    expect(readWiki()["articles/heron.md"]).toContain("As recorded");
    expect((await compile(model, "--dry-run")).output).toContain("Estimate: no tokens");
  } finally {
    await stub.close();
  }
});

test("at a terminal, the first run for a folder names the server and the estimate, and asks", async ({ skip }) => {
  const script = findProgram("script") ?? skip();
  root = makeFolder({ "in/heron.md": "Heron runs in Oslo." });
  const stub = await startModelStub();
  const atTerminal = async (answer: string) => {
    const command = `'${process.execPath}' bin/ibid.js compile '${at("in")}' --out '${at("in/wiki")}'`;
    const env = {
      ...cleanEnvironment(),
      CI: "",
      IBID_DATA_DIR: at("data"),
      OPENAI_API_KEY: "k",
      OPENAI_BASE_URL: stub.url,
    };
    const child = spawn(script, ["--quiet", "--return", "--command", command, "/dev/null"], { env });
    let output = "";
    child.stdout.on("data", (chunk) => {
      output += chunk;
      if (`${chunk}`.includes("[y/N]")) child.stdin.write(`${answer}\n`);
    });
    const [code] = await once(child, "close");
    return { code, output };
  };
  try {
    const { code, output } = await atTerminal("");
    expect(output).toContain(`1 source would be sent to ${new URL(stub.url).host}`);
    expect(output).toMatch(/Estimate: about [\d,]+ tokens/);
    expect([code, stub.calls, readdirSync(at("in"))]).toEqual([1, [], ["heron.md"]]);
    expect(await atTerminal("y")).toEqual({ code: 0, output: expect.stringContaining("[y/N]") });
    expect(readWiki()["articles/heron.md"]).toContain("As recorded");
    expect(await atTerminal("n")).toEqual({ code: 0, output: expect.not.stringContaining("[y/N]") });
  } finally {
    await stub.close();
  }
});

test("a path that is not there is named", async () => {
  root = makeFolder();
  expect(await compile()).toEqual({ code: 1, output: `Cannot read ${at("in")}: there is no such file or folder.\n` });
});

test("--watch follows a folder; the wiki is byte for byte what a fresh run writes; ask and search read it", async () => {
  root = makeFolder({ "in/heron.md": "# Heron\n\nHeron runs in Oslo." });
  const env = { IBID_DATA_DIR: at("data") };
  const watching = spawnIbid(["compile", at("in"), "--out", at("in/wiki"), "--watch"], env);
  await watching.printed("Watching");
  writeFileSync(at("in/wren.md"), "# Wren\n\nWren depends on Heron.");
  await expect.poll(() => watching.output().match(/Watching/g)).toHaveLength(2);
  await watching.pressCtrlC();
  const watched = readWiki();
  expect(watched["articles/wren.md"]).toContain("[Heron](../articles/heron.md)");
  const consult = (...words: string[]) => runIbid([...words, "--wiki", at("in/wiki")], env);
  expect(await consult("ask", "Where does Heron run?")).toMatchObject({
    code: 0,
    output: expect.stringContaining("Oslo"),
  });
  expect((await consult("search", "depends")).output).toContain("articles/wren.md");
  rmSync(at("in/wiki"), { recursive: true });
  await compile({ IBID_DATA_DIR: at("other data") });
  expect(readWiki()).toEqual(watched);
});
