// The Inngest server listens on every interface, so it runs only where loopback is the only one.
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import which from "which";

const NAMESPACE = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];
const THIS_SCRIPT = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];

const contained = (command: string[]) => [...NAMESPACE, "sh", "-c", 'ip link set lo up && "$@"', "sh", ...command];

export const isContained = () =>
  Object.values(networkInterfaces()).every((some) => some.every(({ internal }) => internal));

function findObstacle() {
  if (!which.sync("inngest", { nothrow: true })) return "there is no `inngest` program on the PATH";
  return spawnSync("unshare", contained(["true"])).status === 0
    ? null
    : "no network namespace can be made (needs `unshare` and `ip`)";
}

/** Runs a command with Inngest as its engine. Returns whether it succeeded, or null after saying why it was skipped. */
export function runOnContainedInngest(command = THIS_SCRIPT) {
  const obstacle = findObstacle();
  if (obstacle) {
    console.log(`\nSkipped on a real Inngest server, because ${obstacle}.`);
    return null;
  }
  const env = { ...process.env, IBID_TEST_ENGINE: "inngest" };
  return spawnSync("unshare", contained(command), { stdio: "inherit", env }).status === 0;
}
