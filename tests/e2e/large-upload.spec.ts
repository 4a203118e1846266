import { expect } from "@playwright/test";
import { drop, signUpInBrowser, test } from "./fixtures";

test("a large upload is sent in parts, and its receipt can be filtered by state, name and reason", async ({
  page,
  ibid,
}) => {
  await signUpInBrowser(page, ibid.url);
  const pictures = Array.from({ length: 120 }, (_, at) => [`picture ${at}.bmp`, `${at}`]);
  await drop(page, { ...Object.fromEntries(pictures), "heron.md": "Heron runs in Oslo." });
  await expect(page.getByRole("status")).toHaveText("Received 121 sources.");
  const rows = page.getByRole("list", { name: "Sources" }).locator("> li");
  await expect(rows).toHaveCount(50);
  await page.getByLabel("State").selectOption("Done");
  await expect(rows).toHaveText([/heron\.md/]);
  await page.getByLabel("State").selectOption("All");
  await page.getByLabel("Name or reason").fill("PICTURE 11");
  await expect(rows).toHaveCount(11);
  await page.getByLabel("Name or reason").fill("not supported");
  await expect(page.getByLabel("State")).toContainText("All (120)");
});
