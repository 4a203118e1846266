import { setTimeout as sleep } from "node:timers/promises";
import { formOf, signUp } from "../support/api";

const STUCK_MS = 120_000;

/**
 * New users upload their waves while `nextFault` has faults to give, each struck only while work is unfinished.
 * Returns the users once all is quiet, the names of the faults that landed, and what is stuck.
 */
export async function runRound(fleet, corpus, nextFault: () => object | undefined = () => undefined) {
  const users = [];
  for (const _ of corpus) users.push(await signUp(fleet.webs[0].url));
  const listOpen = () =>
    fleet.postgres.query(`SELECT * FROM "WorkItem" WHERE status IN ('pending', 'running', 'paused')`);
  const isBusy = () =>
    listOpen().then(
      ({ length }) => length > 0,
      () => true,
    );
  const waves = corpus[0].map((_, wave) => corpus.map((own) => own[wave]));
  const uploads = [];
  const uploadWave = () => {
    uploads.push(Promise.all(waves.shift().map((files, at) => upload(users[at], files))));
    return uploads.at(-1);
  };

  const [landed, recoveries] = [[], new Map()];
  for (let fault = nextFault(), count = 0; fault; fault = nextFault(), count++) {
    if (waves.length > 0 && count % 3 === 0) uploadWave();
    await sleep(fault.afterMs);
    await Promise.all(fault.needs.map((part) => recoveries.get(part)));
    await (count === 0 && uploads[0]);
    if (!(await isBusy())) {
      if (waves.length === 0) break;
      await uploadWave();
    }
    fault.met?.().then(() => landed.push(fault.name));
    const recovery = fault.strike?.(landed.push(fault.name));
    for (const part of fault.needs) recoveries.set(part, recovery);
  }
  await Promise.all(recoveries.values());
  while (waves.length > 0) uploadWave();
  await Promise.all(uploads);
  for (const deadline = Date.now() + STUCK_MS; Date.now() < deadline && (await isBusy()); ) await sleep(250);
  return { users, landed, stuck: await listOpen() };
}

/** As a careful client does: the same files again, until there is a receipt. */
async function upload(user, files) {
  for (const deadline = Date.now() + STUCK_MS; Date.now() < deadline; await sleep(300)) {
    const { status } = await user.request("POST", "sources", formOf(files)).catch(() => ({}));
    if (status === 202) return;
  }
  throw new Error("An upload was never accepted.");
}
