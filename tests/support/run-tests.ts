// `npm test`: every test on the embedded dispatcher, then the whole flow again on a real Inngest server.
import { spawnSync } from "node:child_process";
import which from "which";
import { ensureChromium } from "./chromium";

const ON_INNGEST = "vitest run tests/integration/flow && playwright test";
// The server listens on every interface, so it runs where loopback is the only one.
const NAMESPACE = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
const contained = (command: string) => [...NAMESPACE, "sh", "-c", `ip link set lo up && ${command}`];

function run(program: string, args: string[], env = {}) {
  const { status } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

function findObstacle() {
  if (!which.sync("inngest", { nothrow: true })) return "there is no `inngest` program on the PATH";
  return spawnSync("unshare", contained("true")).status === 0
    ? null
    : "no network namespace can be made (needs `unshare` and `ip`)";
}

ensureChromium();
run("vitest", ["run"]);
run("playwright", ["test"]);
const obstacle = findObstacle();
if (obstacle)
  console.log(`\nSkipped on a real Inngest server, because ${obstacle}:\n  tests/integration/flow\n  tests/e2e`);
else run("unshare", contained(ON_INNGEST), { IBID_TEST_ENGINE: "inngest" });
