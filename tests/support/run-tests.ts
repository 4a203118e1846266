// `npm test`: every test on the embedded dispatcher, then the whole flow again on a real Inngest server.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import which from "which";
import { ensureChromium } from "./chromium";

const ON_INNGEST = "vitest run tests/integration/flow && playwright test";
// The server listens on every interface, so it runs where loopback is the only one.
const NAMESPACE = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
const contained = (command: string) => [...NAMESPACE, "sh", "-c", `ip link set lo up && ${command}`];

/** Both runners spend much of their time waiting, so they run side by side. Playwright's output follows Vitest's. */
async function runSideBySide() {
  const [vitest, playwright] = [spawn("vitest", ["run"], { stdio: "inherit" }), spawn("playwright", ["test"])];
  const held = [];
  for (const stream of [playwright.stdout, playwright.stderr]) stream.on("data", (chunk) => held.push(chunk));
  const endings = await Promise.all([once(vitest, "close"), once(playwright, "close")]);
  process.stdout.write(Buffer.concat(held));
  return endings.every(([code]) => code === 0);
}

function findObstacle() {
  if (!which.sync("inngest", { nothrow: true })) return "there is no `inngest` program on the PATH";
  return spawnSync("unshare", contained("true")).status === 0
    ? null
    : "no network namespace can be made (needs `unshare` and `ip`)";
}

function runOnInngest() {
  const obstacle = findObstacle();
  if (obstacle) {
    console.log(`\nSkipped on a real Inngest server, because ${obstacle}:\n  tests/integration/flow\n  tests/e2e`);
    return true;
  }
  const env = { ...process.env, IBID_TEST_ENGINE: "inngest" };
  return spawnSync("unshare", contained(ON_INNGEST), { stdio: "inherit", env }).status === 0;
}

ensureChromium();
process.exitCode = (await runSideBySide()) && runOnInngest() ? 0 : 1;
