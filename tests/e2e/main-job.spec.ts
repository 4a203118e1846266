import { expect } from "@playwright/test";
import { makeFolder, removeFolder, startIbid } from "../support/ibid";
import { startModelStub } from "../support/model-stub";
import { drop, factOf, navigate, rowOf, signUpInBrowser, test } from "./fixtures";

test("sign up, add sources, read, add more, share and revoke, unseen by a second user", async ({
  page,
  browser,
  ibid,
}) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const seen = { article: "", source: "", share: "", policy: "" };

  await test.step("a new user lands in their own space and compiles the example", async () => {
    await signUpInBrowser(page, ibid.url);
    await page.getByRole("button", { name: "Try the example" }).click();
    await expect(page.getByRole("status")).toContainText("Received 11 sources.");
    await expect(page.getByLabel("Index: done")).toHaveCount(11);
  });

  await test.step("the wiki has indexes, people, links and contents", async () => {
    await page.getByRole("link", { name: "Read the wiki" }).click();
    await page.getByRole("main").getByRole("link", { name: "Deposits and refunds" }).first().click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Deposits and refunds");
    await expect(page.getByRole("article")).toContainText("Please use your judgement.");
    seen.policy = await page.locator(".reading").textContent();
    await navigate(page, "People");
    await page.getByRole("main").getByRole("link", { name: "Ana Okoro" }).click();
    await page.getByRole("article").getByRole("link", { name: "Project Heron", exact: true }).first().click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Project Heron");
    seen.article = page.url();
    await page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "Key facts" }).click();
    await expect(factOf(page, "Launch date")).toBeInViewport();
    await expect(page.locator("s")).toHaveText("The launch is planned for 1 May.");
  });

  await test.step("a citation shows its quote, and opens the passage highlighted", async () => {
    const citation = factOf(page, "Launch date").getByRole("link", { name: "Citation" });
    // The card opens for a focus that came by keyboard.
    await page.keyboard.press("Tab");
    await citation.focus();
    await expect(page.getByRole("tooltip")).toHaveText(
      /The launch moved to 12 June\..*2024-03-11-team-meeting\.md · 11 March 2024/,
    );
    await citation.click();
    await expect(page.locator("mark#passage")).toHaveText("The launch moved to 12 June.");
    await expect(page.locator("mark#passage")).toBeInViewport();
    seen.source = page.url();
  });

  await test.step("a dropped file, a folder and pasted text are merged in; the same file again is not read", async () => {
    const update = { "2024-06-03.md": "The Heron launch moves to 19 June." };
    await navigate(page, "Sources");
    await drop(page, update);
    await expect(rowOf(page, "2024-06-03.md")).toContainText("Done");
    const folder = makeFolder({
      "team/ops/hosting.txt": "Heron uses Redis.",
      "team/.git/config.md": "x",
      "team/logo.bmp": "x",
    });
    await page.locator("input[webkitdirectory]").setInputFiles(`${folder}/team`);
    await expect(rowOf(page, "team/ops/hosting.txt")).toContainText("Done");
    await expect(rowOf(page, "team/logo.bmp")).toContainText(".bmp files are not supported");
    await expect(rowOf(page, "team/.git/")).toContainText("It is hidden");
    removeFolder(folder);
    await page.getByRole("button", { name: "Paste text" }).click();
    await page.getByLabel("Title").fill("Vendor call");
    await page.getByRole("textbox", { name: "Text" }).fill("<p>Heron depends on <b>Textwire</b>.</p>");
    await page.getByRole("button", { name: "Add text" }).click();
    await expect(rowOf(page, "Vendor call")).toContainText("Done");
    await drop(page, update);
    await expect(page.getByRole("status")).toContainText("1 source was already here");
    await expect(page.getByRole("region", { name: "Progress" })).toContainText("16 sources");

    await page.goto(seen.article.replace("project-heron", "deposits-and-refunds"));
    expect(await page.locator(".reading").textContent()).toBe(seen.policy);
    await page.goto(seen.article);
    await expect(factOf(page, "Launch date")).toContainText("19 June");
    for (const words of ["Heron uses Redis.", "Heron depends on Textwire."])
      await expect(page.getByRole("article")).toContainText(words);
  });

  await test.step("a second user sees none of it", async () => {
    const bo = await browser.newPage();
    await signUpInBrowser(bo, ibid.url, "Bo Lind");
    await bo.getByRole("searchbox").fill("Heron");
    await bo.keyboard.press("Enter");
    await expect(bo.getByText("Nothing matches")).toBeVisible();
    for (const url of [seen.article, seen.article.replace("wiki/", "share?article="), seen.source]) {
      const response = await bo.goto(url);
      expect([response.status(), /Heron|Ana Okoro/.test(await response.text())]).toEqual([404, false]);
    }
  });

  await test.step("a link shows a guest what its owner previewed and no more, until it is revoked", async () => {
    await page.getByRole("link", { name: "Share" }).click();
    await page.getByRole("button", { name: "Create link" }).click();
    seen.share = await page.getByRole("textbox", { name: "Share link" }).inputValue();
    expect(seen.share).toMatch(/\/share\/[\w-]{32}$/);
    const guest = await browser.newPage();
    const loaded = [];
    guest.on("request", (request) => loaded.push(request.url()));
    const html = await (await guest.goto(seen.share, { waitUntil: "networkidle" })).text();
    expect(await guest.getByRole("article").textContent()).toBe(await page.getByRole("article").textContent());
    expect(html).not.toMatch(
      new RegExp(
        `team-meeting\\.md|Launch day runbook|Heron team meeting|Make the shared calendars|${seen.article.split("/")[4]}`,
      ),
    );
    expect(await guest.locator("a:not([href^='#'])").count()).toBe(0);
    // Everything else that it loads is the program itself, the same for every page.
    expect(loaded.filter((url) => !/\/_next\/static\/|\/icon\.svg/.test(url))).toEqual([seen.share]);
    await guest.goto(seen.source);
    await expect(guest).toHaveURL(/sign-in/);

    await page.getByRole("button", { name: "Revoke" }).click();
    await expect(page.getByRole("textbox", { name: "Share link" })).toHaveCount(0);
    const refused = await guest.goto(seen.share);
    expect([refused.status(), (await refused.text()).includes("Heron")]).toEqual([404, false]);
  });
  expect(errors).toEqual([]);
});

test("each stage is streamed as it happens, through a reload", async ({ page }) => {
  const stub = await startModelStub();
  const ibid = await startIbid({ OPENAI_BASE_URL: stub.url });
  try {
    const gates = { Extract: stub.hold("extract"), Classify: stub.hold("classify"), Write: stub.hold("write") };
    await signUpInBrowser(page, ibid.url);
    await drop(page, { "notes.md": "Heron runs in Oslo." });
    for (const [stage, release] of Object.entries(gates)) {
      await expect(page.getByLabel(`${stage}: working`)).toBeVisible();
      await page.reload();
      await expect(page.getByLabel(`${stage}: working`)).toBeVisible();
      release();
    }
    await expect(page.getByLabel("Index: done")).toBeVisible();
    await expect(rowOf(page, "notes.md")).toContainText("read by a model");
  } finally {
    await Promise.all([ibid.dispose(), stub.close()]);
  }
});
