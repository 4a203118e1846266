import { expect } from "@playwright/test";
import sharp from "sharp";
import { exportOf } from "../support/api";
import { openWiki, test, visit } from "./fixtures";

test("pictures and diagrams are drawn for members and guests, and only a diagram's page loads its script", async ({
  page,
  ibid,
}) => {
  const guide = [
    "# Slipway guide",
    "The slipway is north of the shed.",
    "![Site plan](img/plan.png)",
    `![Tides](${ibid.url}/trap.png)`,
    '```mermaid\nflowchart LR\n  A[Wash] --> B["<img src=/trap-label>Launch"]\n```',
    "```mermaid\nno such diagram\n```",
  ];
  const plan = await sharp({ create: { width: 320, height: 200, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const ana = await openWiki(page, ibid, {
    "guide.md": guide.join("\n\n"),
    "img/plan.png": plan,
    "rules.md": "# Shed rules\n\nLock the door.\n\n```sh\nls\n```",
  });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const scripts = () => new Set(requests.filter((url) => url.endsWith(".js"))).size;
  await visit(page, `${ana.home}/wiki/shed-rules`);
  await page.waitForLoadState("networkidle");
  const withoutDiagram = scripts();

  const article = await ana.get("articles/slipway-guide");
  const share = (await ana.request("POST", "articles/slipway-guide/shares", {})).body;
  const widthOf = (name) => page.getByRole("img", { name }).evaluate((image) => image.naturalWidth);
  for (const url of [article.url, `${ana.home}/sources/${article.citations[0].sourceId}`, share.url]) {
    await page.goto(url);
    await expect.poll(() => widthOf("Site plan")).toBe(320);
    await expect.poll(() => widthOf(/^Diagram: flowchart/)).toBeGreaterThan(0);
    await expect(page.getByRole("main")).toContainText("This diagram could not be drawn.");
    await expect(page.getByRole("main")).toContainText("Tides · This picture is on another site");
    // The same route, so whatever else it loads is for the diagram.
    if (url === article.url) expect(scripts()).toBeGreaterThan(withoutDiagram);
  }
  expect(requests.filter((url) => /^http.*trap/.test(url))).toEqual([]);

  const files = await exportOf(ana);
  const [picture] = Object.keys(files).filter((name) => name.startsWith("pictures/"));
  for (const name of ["articles/slipway-guide.md", "sources/guide.md"]) {
    expect(files[name]).toContain(`![Site plan](../${picture})`);
    expect(files[name]).toContain("```mermaid\nflowchart");
    expect(files[name]).not.toMatch(/(?<!\\)!\[Tides/);
  }
});
