// `npm run docs`: writes the settings page, and takes the README's screenshot from the example.
import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { PASSWORD, signUp } from "../tests/support/api";
import { launchOptions } from "../tests/support/chromium";
import { startIbid } from "../tests/support/ibid";
import { describeSettings } from "./describe-settings";

writeFileSync("docs/settings.md", describeSettings());

const ibid = await startIbid();
const browser = await chromium.launch(launchOptions());
try {
  const ana = await signUp(ibid.url);
  await ana.request("POST", "example", {});
  await ana.idle();
  const page = await browser.newPage({
    baseURL: ibid.url,
    viewport: { width: 1300, height: 660 },
    deviceScaleFactor: 1.5,
  });
  await page.goto("/sign-in");
  await page.getByLabel("E-mail").fill(ana.email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("link", { name: "Audit log" }).click();
  await page.getByRole("complementary", { name: "Sources disagree" }).getByRole("link").last().hover();
  await page.screenshot({ path: "docs/reader.png" });
} finally {
  await browser.close();
  await ibid.dispose();
}
