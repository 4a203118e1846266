import { randomUUID } from "node:crypto";
import { test as base, expect } from "@playwright/test";
import { PASSWORD } from "../support/api";
import { startIbid } from "../support/ibid";

/** One production Ibid for all tests that do not start their own. */
export const test = base.extend({
  ibid: [
    async ({ browserName: _ }, use) => {
      const ibid = await startIbid();
      await use(ibid);
      await ibid.dispose();
    },
    { scope: "worker" },
  ],
});

export async function signUpInBrowser(page, origin: string, name = "Ana Okoro") {
  const email = `${randomUUID()}@example.test`;
  await page.goto(origin);
  await page.getByRole("link", { name: "Create an account" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("E-mail").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create an account" }).click();
  await expect(page.getByRole("heading", { name: "Start your wiki" })).toBeVisible();
  // React marks an element when it takes it over; until then the page ignores input.
  await page.waitForFunction(() =>
    Object.keys(document.querySelector("input[type=file]")).some((key) => key.startsWith("__react")),
  );
  return email;
}

export async function signIn(page, origin: string, email: string, password = PASSWORD) {
  await page.goto(`${origin}/sign-in`);
  await page.getByLabel("E-mail").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

/** Drops files on the window, as from a file manager. */
export async function drop(page, files: Record<string, string>) {
  // A page that has only just appeared is not listening yet, and lets the drop pass.
  const isTaken = () =>
    page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
      return !window.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }, Object.entries(files));
  await expect.poll(isTaken).toBe(true);
}

export const rowOf = (page, name: string) => page.getByRole("listitem", { name, exact: true });
export const navigate = (page, name: string) =>
  page.getByRole("navigation", { name: "Wiki" }).getByRole("link", { name }).click();
