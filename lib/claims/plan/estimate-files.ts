import { isAppError } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/ids";
import { listMeasures } from "@/lib/documents/build-nodes";
import { renderFile } from "@/lib/documents/render-file";
import { configuredCompiler, settings } from "@/lib/platform/settings";
import { chooseFinding } from "@/lib/sources/findings";
import { findFormat } from "@/lib/sources/formats";
import { loadTriage } from "@/lib/sources/load-triage";
import { MAX_NESTING } from "@/lib/sources/store-enclosures";
import { findObstacle, type Refusal } from "@/lib/sources/triage";
import type { Upload } from "@/lib/sources/upload";
import { type Estimate, estimateParts, estimatePicture } from "./estimate";
import { listParts } from "./list-parts";
import { methodChooser } from "./recipe";

const FREE: Estimate = { inputTokens: 0, outputTokens: 0, cost: 0 };

export type FileEstimate = { readonly name: string } & (
  | Refusal
  | (Estimate & { readonly parts: number; readonly fresh: number })
);

/** A function that renders a file, and what it holds, and plans it as an upload would. It stores and spends nothing. */
export async function fileEstimator(
  listKnown: (keys: string[]) => Promise<Set<string>>,
  isStored: (contentHash: string) => Promise<boolean> = async () => false,
): Promise<(upload: Upload) => Promise<FileEstimate[]>> {
  const [triage, choose] = [await loadTriage(), methodChooser()];
  const planned = new Set<string>();
  const estimate = async (upload: Upload, depth: number): Promise<FileEstimate[]> => {
    const { name, format, bytes } = upload;
    const obstacle = findObstacle(upload);
    if (obstacle || !format || !bytes) return obstacle ? [{ name, ...obstacle }] : [];
    const { mode, reason = `Triage gave it the mode “${mode}”.` } = await triage({
      name,
      format,
      bytes,
      mode: "graph",
    });
    if (mode !== "graph") return [{ name, refusal: "skipped", reason }];
    if (format === "picture") {
      // Its words are not known until it is read. This is too much for one that a note turns out to show.
      const isFresh = configuredCompiler() === "model" && !(await isStored(sha256(bytes)));
      return [{ name, parts: 1, fresh: Number(isFresh), ...(isFresh ? estimatePicture() : FREE) }];
    }
    const rendered = await renderFile({ name, format, bytes }).catch((error: unknown): Refusal => {
      if (!isAppError(error)) throw error;
      return { refusal: "failed", reason: error.message };
    });
    if ("refusal" in rendered) return [{ name, ...rendered }];
    const { findings, people, dataRows, nodes, enclosures } = rendered;
    const chunks = listMeasures(nodes);
    const method = (dataRows ? methodChooser("extractive") : choose)(settings().IBID_STRATEGY, chunks.length);
    const context = {
      name,
      people,
      dataRows,
      title: chooseFinding(findings, "title")?.value ?? name,
      author: chooseFinding(findings, "author")?.value ?? null,
      date: chooseFinding(findings, "date")?.value ?? null,
    };
    const parts = listParts(method, chunks, context);
    const known = await listKnown(parts.map(({ key }) => key));
    const fresh = parts.filter(({ key }) => !known.has(key) && !planned.has(key));
    for (const { key } of fresh) planned.add(key);
    const all: FileEstimate[] = [{ name, parts: parts.length, fresh: fresh.length, ...estimateParts(method, fresh) }];
    for (const { refusal, ...inner } of depth < MAX_NESTING ? enclosures : []) {
      all.push(
        ...(refusal
          ? [{ name: inner.name, ...refusal }]
          : await estimate({ ...inner, format: findFormat(inner.name) }, depth + 1)),
      );
    }
    return all;
  };
  return (upload) => estimate(upload, 0);
}
