import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

function findChromium() {
  const installed = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return installed ?? (existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined);
}

export function launchOptions() {
  return { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] };
}

/** Debian's Chromium where apt can be used without a prompt; elsewhere Playwright's own. */
export function ensureChromium() {
  if (findChromium()) return;
  const sudo = process.getuid?.() === 0 ? "" : "sudo -n ";
  console.log("The browser tests need Chromium, and there is none. Installing it.");
  try {
    execSync(`${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium`, {
      stdio: "inherit",
    });
  } catch {
    execSync("npx playwright install chromium", { stdio: "inherit" });
  }
}
