import path from "node:path";
import { AppError, isAppError } from "@/lib/base/errors";
import { countOf } from "@/lib/base/format";
import { sha256 } from "@/lib/base/ids";
import { db, type Tx } from "@/lib/platform/db";
import type { WebPage } from "@/lib/platform/generated/client";
import { settings } from "@/lib/platform/settings";
import { commit, type Lease } from "@/lib/platform/work/leases";
import type { StepResult } from "@/lib/platform/work/under-lease";
import { annotateSource } from "../advance-sources";
import { type Format, findFormat, findFormatOfType } from "../formats";
import { logSteps } from "../log-steps";
import { adviseSaving } from "../save-as";
import { storeOriginal } from "../store-sources";
import { maxFileBytes } from "../upload";
import type { Download } from "./download";

/** Brings a URL source's original up to date. When a later check fails, the copy that Ibid has goes on counting. */
export async function fetchSource(lease: Lease): Promise<StepResult> {
  const { spaceId, targetId: sourceId } = lease;
  const page = await db().webPage.findFirst({
    where: { spaceId, sourceId, due: true, source: { refusal: null } },
    include: { source: true },
  });
  if (!page) return "next";
  const record = async (tx: Tx, detail: string, data: Partial<WebPage> = {}): Promise<void> => {
    await tx.webPage.updateMany({
      where: { spaceId, sourceId },
      data: { due: false, checkedAt: new Date(), problem: null, ...data },
    });
    await logSteps(tx, spaceId, [[sourceId, "fetch", detail]]);
  };
  try {
    const { download } = await import("./download");
    const answer = await download(page.url, page, {
      allowed: settings().IBID_ALLOW_ADDRESSES ?? [],
      maxBytes: maxFileBytes(),
    });
    if (!answer) await commit(lease, spaceId, (tx) => record(tx, "Not modified"));
    else {
      const { bytes, charset, etag, lastModified } = answer;
      const [format, contentHash] = [formatOf(answer), sha256(bytes)];
      await commit(lease, spaceId, async (tx) => {
        await storeOriginal(tx, spaceId, { id: sourceId, name: page.source.name, format, bytes, contentHash });
        await annotateSource(tx, spaceId, sourceId, { format, contentHash });
        await record(tx, contentHash === page.source.contentHash ? "Unchanged" : countOf(bytes.length, "byte"), {
          charset,
          etag,
          lastModified,
        });
      });
    }
  } catch (error) {
    if (!isAppError(error) || !page.source.format) throw error;
    const problem = `The page could not be checked, so the copy from before still counts. ${error.message}`;
    await commit(lease, spaceId, (tx) => record(tx, error.message, { problem }));
  }
  return "next";
}

function formatOf({ type, url }: Download): Format {
  // Servers give these two types to any file that they do not know.
  const isVague = !type || type === "text/plain" || type === "application/octet-stream";
  const format = (isVague ? findFormat(url.pathname) : null) ?? findFormatOfType(type ?? "text/html");
  if (format) return format;
  const advice = adviseSaving(path.posix.extname(url.pathname).toLowerCase());
  throw new AppError("unreadable", `The address holds ${type}, which is not supported. ${advice}`);
}
