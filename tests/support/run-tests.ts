// `npm test`: every test on the embedded dispatcher, then the whole flow again on a real Inngest server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensureChromium } from "./chromium";
import { runOnContainedInngest } from "./contain";

const ON_INNGEST = "vitest run tests/integration/flow && playwright test";

/** Both runners spend much of their time waiting, so they run side by side. Playwright's output follows Vitest's. */
async function runSideBySide() {
  const [vitest, playwright] = [spawn("vitest", ["run"], { stdio: "inherit" }), spawn("playwright", ["test"])];
  const held = [];
  for (const stream of [playwright.stdout, playwright.stderr]) stream.on("data", (chunk) => held.push(chunk));
  const endings = await Promise.all([once(vitest, "close"), once(playwright, "close")]);
  process.stdout.write(Buffer.concat(held));
  return endings.every(([code]) => code === 0);
}

function runOnInngest() {
  const passed = runOnContainedInngest(["sh", "-c", ON_INNGEST]);
  if (passed === null) console.log("  tests/integration/flow\n  tests/e2e");
  return passed !== false;
}

ensureChromium();
process.exitCode = (await runSideBySide()) && runOnInngest() ? 0 : 1;
