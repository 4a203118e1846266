import { groupBy } from "@/lib/base/collections";
import { isBlank, joinRich } from "../../markdown/rich";
import { listRelations, type Package } from "../archive/open-package";
import { child, children, descendants } from "../archive/xml";
import type { Flow } from "../write-flow";
import type { Drawn } from "./lay-out-chart";
import { readRuns } from "./read-runs";

/** SmartArt as the outline that its author typed. `part` is the diagram's data. */
export async function readDiagram(file: Package, part: string): Promise<Drawn> {
  const xml = await file.findXml(part);
  if (!xml) return { blocks: [], unread: ["A diagram was not read: it is missing from the file."] };
  const relations = await listRelations(file, part);
  const points = new Map(descendants(xml, "pt").map((point, at) => [point.attribs.modelId ?? `${at}`, point]));
  const links = descendants(xml, "cxn")
    .map(({ attribs }) => attribs)
    .filter(({ type = "parOf" }) => type === "parOf")
    .sort((a, b) => Number(a.srcOrd) - Number(b.srcOrd));
  const linksFrom = groupBy(links, ({ srcId }) => srcId);
  const linked = new Set(links.flatMap(({ destId, parTransId, sibTransId }) => [destId, parTransId, sibTransId]));

  const blocks: Flow[] = [];
  const visit = (id: string | undefined, level: number): void => {
    const point = points.get(id ?? "");
    // Each point is taken once, so that links in a circle end.
    if (!point || !points.delete(id ?? "")) return;
    const paragraphs = children(child(point, "t"), "p").map((paragraph) => readRuns(paragraph, { relations }));
    const text = joinRich(paragraphs, " ");
    if (!isBlank(text)) blocks.push({ kind: "item", level, text });
    for (const { parTransId, destId, sibTransId } of linksFrom.get(id) ?? []) {
      for (const next of [parTransId, destId, sibTransId]) visit(next, level + 1);
    }
  };
  for (const id of [...points.keys()]) if (!linked.has(id)) visit(id, 0);
  return { blocks, unread: [] };
}
