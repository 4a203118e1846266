// 2,000 small files dropped in a browser: how smooth the page stays, and how long another user's note takes meanwhile.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { drop, signUpInBrowser } from "../e2e/fixtures";
import { signUp } from "../support/api";
import { launchOptions } from "../support/chromium";
import { startIbid } from "../support/ibid";
import { inventName } from "../support/invent-name";
import { describeTimes, secondsSince } from "../support/timing";

const FILES = 2000;

/** Runs in the page. The browser reports every task that blocks it for over 50 ms. */
const WATCH_TASKS = `
  window.blocked = [];
  new PerformanceObserver((list) => blocked.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });`;

export default async function () {
  const [ibid, browser] = [await startIbid(), await chromium.launch(launchOptions())];
  try {
    const [page, bo] = [await browser.newPage(), await signUp(ibid.url, "Bo Lind")];
    await signUpInBrowser(page, ibid.url);
    await page.evaluate(WATCH_TASKS);
    const names = Array.from({ length: FILES }, (_, at) => inventName(at));
    const started = performance.now();
    await drop(
      page,
      Object.fromEntries(names.map((name) => [`${name}.md`, `${name} is a label printer. ${name} has a fan.`])),
    );
    await page.getByText(`Received ${FILES.toLocaleString("en")} sources.`).waitFor({ timeout: 300_000 });
    const receipt = secondsSince(started);
    const notes = [];
    const isDone = async () =>
      (await page.getByLabel("State").textContent()).includes(`Done (${FILES.toLocaleString("en")})`);
    for (; !(await isDone()); await sleep(5000)) {
      if (secondsSince(started) > 1200) throw new Error("The page never showed every file as done.");
      const sent = performance.now();
      await bo.compile({ [`${notes.length}.md`]: `Heron passed check ${notes.length}.` });
      notes.push(performance.now() - sent);
    }
    const blocked = await page.evaluate("blocked");
    console.log(`Receipt after ${receipt.toFixed(1)} s, all done after ${secondsSince(started).toFixed(0)} s.`);
    console.log(
      `  The page was blocked ${blocked.length} times, for at most ${Math.max(0, ...blocked).toFixed(0)} ms.`,
    );
    console.log(`  Another user's note meanwhile, ${notes.length} times: ${describeTimes(notes)}`);
  } finally {
    await browser.close();
    await ibid.dispose();
  }
}
