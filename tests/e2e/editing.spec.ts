import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { signUp } from "../support/api";
import { navigate, signIn, test } from "./fixtures";

test("find a page from the keyboard, edit it, read its history, and ask", async ({ page, ibid }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const ana = await signUp(ibid.url);
  await ana.change("POST", "example", {});
  await signIn(page, ibid.url, ana.email);
  const isAccessible = async () =>
    expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  await test.step("the palette forgives a typo", async () => {
    await expect(page.getByRole("heading", { name: "Start here" })).toBeVisible();
    await expect(async () => {
      await page.keyboard.press("Control+k");
      await expect(page.getByRole("dialog")).toBeVisible({ timeout: 500 });
    }).toPass();
    await page.keyboard.type("herron");
    await expect(page.getByRole("option").first()).toContainText("Project Heron");
    await isAccessible();
    await page.keyboard.press("Enter");
  });

  await test.step("a note and a pin show at once", async () => {
    await page.getByRole("link", { name: "Edit", exact: true }).click();
    const facts = page.getByRole("region", { name: "Key facts" });
    await facts.getByRole("button", { name: "Add a note" }).click();
    await facts.getByLabel("Note").fill("Do not restart on Fridays <script>");
    await facts.getByRole("button", { name: "Save" }).click();
    await facts.getByRole("button", { name: "Pin" }).click();
    await expect(facts).toContainText("Pinned by Ana Okoro");
    await isAccessible();
    await page.getByRole("link", { name: "Done" }).click();
    await expect(page.getByRole("article")).toContainText(/Pinned by Ana Okoro\..*Do not restart on Fridays <script>/);
  });

  await test.step("history shows the difference", async () => {
    await page.getByRole("link", { name: "Versions" }).click();
    await page.getByText("Version 2", { exact: true }).click();
    await expect(page.locator("ins:visible")).toContainText("Do not restart on Fridays");
    await isAccessible();
  });

  await test.step("the feed, the health page, the settings and the results page", async () => {
    await navigate(page, "What changed");
    await expect(page.locator("s").filter({ hasText: "1 May" })).toBeVisible();
    await navigate(page, "Health");
    await expect(page.getByText("Orphans")).toBeVisible();
    await navigate(page, "Settings");
    await page.getByLabel("Who reads this wiki").fill("New nurses");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("status")).toHaveText("Saved.");
    await page.goto(`${ibid.url}/s/${ana.spaceId}/search?q=launch&in=claims`);
    await expect(page.getByRole("list", { name: "Results" })).toContainText(/12 June.*superseded/);
    await isAccessible();
  });

  await test.step("a question gets the current answer, and its history beneath", async () => {
    await navigate(page, "Ask");
    await page.getByRole("textbox", { name: /question/i }).fill("When do we launch?");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("main")).toContainText(/12 June.*Earlier, and no longer true.*1 May/);
  });
  expect(errors).toEqual([]);
});
