// In a wiki of 50 articles and one of 5,000: how long a page takes, what script it loads, and how soon a new note shows.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { actAs } from "../e2e/fixtures";
import { sessionOf, signUp } from "../support/api";
import { launchOptions } from "../support/chromium";
import { startIbid } from "../support/ibid";
import { inventName } from "../support/invent-name";
import { describeTimes, percentile, timePage } from "../support/timing";

const SIZES = [50, 5000];
const SUBJECTS_PER_NOTE = 25;
const [LOADS, NOTES] = [300, 11];

/** Each subject has facts, a decision, an action, and links to two others. */
function about(at: number, size: number) {
  const [name, next, far] = [at, at + 1, at * 7 + 3].map((number) => inventName(number % size));
  return `## ${name}\n\n${name} is a label printer. ${name} runs in Oslo. ${name} prints on linen for ${next}.
${name} costs ${at + 100} euros. We decided to keep ${name}, because ${far} needs it. ${name} has a quiet fan.`;
}

async function grow(origin: string, size: number) {
  const user = await signUp(origin);
  const notes = Array.from({ length: size / SUBJECTS_PER_NOTE }, (_, note) => [
    `2024-01-15 batch ${note}.md`,
    Array.from({ length: SUBJECTS_PER_NOTE }, (_, at) => about(note * SUBJECTS_PER_NOTE + at, size)).join("\n\n"),
  ]);
  await user.compile(Object.fromEntries(notes));
  return { user, articles: await user.list("articles"), headers: await sessionOf(origin, user.email), times: [] };
}

async function weighScripts(origin: string, email: string, url: string) {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await actAs(page, origin, email);
    const sizes = [];
    page.on("requestfinished", (request) => request.resourceType() === "script" && sizes.push(request.sizes()));
    await page.goto(url, { waitUntil: "networkidle" });
    return (await Promise.all(sizes)).reduce((sum, { responseBodySize }) => sum + responseBodySize, 0) / 1000;
  } finally {
    await browser.close();
  }
}

async function timeNote(user, at: number) {
  const [name, started] = [inventName(at), performance.now()];
  await user.request("POST", "sources", { name: `weight ${at}.md`, text: `${name} weighs ${at + 2} kilograms.` });
  while (!(await user.get(`articles/${name.toLowerCase()}`)).markdown.includes("kilograms")) await sleep(50);
  const time = performance.now() - started;
  await user.idle();
  return time;
}

export default async function () {
  const ibid = await startIbid();
  try {
    const wikis = [];
    for (const size of SIZES) wikis.push(await grow(ibid.url, size));
    const urlOf = ({ user }, { slug }) => `${ibid.url}/s/${user.spaceId}/wiki/${slug}`;
    // Turn about, so that both meet the same machine. The first loads only warm it.
    for (let load = -20; load < LOADS; load++) {
      for (const wiki of wikis) {
        const article = wiki.articles[(Math.abs(load) * 7919) % wiki.articles.length];
        const time = await timePage(urlOf(wiki, article), wiki.headers, "References");
        if (load >= 0) wiki.times.push(time);
      }
    }
    for (const wiki of wikis) {
      const notes = [];
      for (let at = 0; at < NOTES; at++) notes.push(await timeNote(wiki.user, at));
      const kilobytes = await weighScripts(ibid.url, wiki.user.email, urlOf(wiki, wiki.articles[0]));
      console.log(`${wiki.articles.length} articles\n  a page: ${describeTimes(wiki.times)}`);
      console.log(`  compressed script: ${kilobytes.toFixed(0)} kB\n  a new note on its page: ${describeTimes(notes)}`);
    }
    const [small, large] = wikis.map(({ times }) => percentile(times, 0.95));
    console.log(`Growth of a page's p95: ${(large / small).toFixed(2)}×`);
  } finally {
    await ibid.dispose();
  }
}
