import { expect, test } from "@playwright/test";
import { judging } from "../support/dutiful-model";
import { startIbid } from "../support/ibid";
import { startModelStub } from "../support/model-stub";
import { openWiki, visit } from "./fixtures";

test("read a folded timeline, undo a judgement from the page's history, and answer the model's question", async ({
  page,
}) => {
  const stub = await startModelStub();
  stub.script.reconcile = judging(["York", "replaces", "Leeds"], ["Tuesdays", "unsure", "Mondays"]);
  const ibid = await startIbid({ OPENAI_BASE_URL: stub.url });
  try {
    const ana = await openWiki(page, ibid, {
      "2024-01-05.md": "Packing happens in Leeds. Vans leave on Mondays.",
      "2024-04-05.md": "Packing is done at York. Vans go on Tuesdays.",
    });
    await visit(page, `${ana.home}/wiki/packing`);
    const struck = page.locator("s", { hasText: "Leeds" });
    await expect(struck).toBeHidden();
    await page.getByText("1 more statement").click();
    await expect(struck).toBeVisible();

    await visit(page, `${ana.home}/wiki/packing/history`);
    const judgements = page.getByRole("list", { name: "Judgements" });
    await expect(judgements).toContainText("The model: York, not Leeds.");
    await judgements.getByRole("button", { name: "Undo" }).click();
    await expect(judgements).toContainText("holds beside");

    await visit(page, `${ana.home}/review`);
    await page.getByRole("button", { name: "The second replaces the first" }).click();
    await expect(page.getByText("Nothing is waiting")).toBeVisible();
    await ana.idle();
    expect(await ana.list("claims", "status=superseded")).toMatchObject([{ text: "Vans leave on Mondays." }]);

    await visit(page, `${ana.home}/topics/birds`);
    await expect(page.locator("main p", { hasText: "As recorded" }).first()).toContainText("Tuesdays");
  } finally {
    await Promise.all([ibid.dispose(), stub.close()]);
  }
});
