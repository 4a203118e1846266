import { listRelations, type Package } from "../archive/open-package";
import { attribute, childElements, descendants, type XmlElement } from "../archive/xml";
import type { Drawn } from "../drawing/lay-out-chart";
import { readChart } from "../drawing/read-chart";
import { readDiagram } from "../drawing/read-diagram";

/** A part that holds text, such as the body or the footnotes, with what it refers to by id. */
export type Story = {
  readonly root: XmlElement | undefined;
  readonly targets: ReadonlyMap<string, string>;
  readonly pictures: ReadonlyMap<string, Uint8Array | null>;
  /** What charts and diagrams show. */
  readonly graphics: ReadonlyMap<string, Drawn>;
};

/** Unpacks what the part shows beforehand, so that reading its text never has to wait. */
export async function openStory(file: Package, part: string): Promise<Story> {
  const [root] = childElements(await file.findXml(part));
  const targets = await listRelations(file, part);
  const listTargets = (name: string, key: string): string[] =>
    descendants(root, name).flatMap((element) => targets.get(attribute(element, key) ?? "") ?? []);

  const pictures = new Map<string, Uint8Array | null>();
  for (const target of new Set([...listTargets("blip", "embed"), ...listTargets("imagedata", "id")])) {
    pictures.set(target, await file.findBytes(target));
  }
  const graphics = new Map<string, Drawn>();
  for (const target of new Set(listTargets("chart", "id"))) graphics.set(target, await readChart(file, target));
  for (const target of new Set(listTargets("relIds", "dm"))) graphics.set(target, await readDiagram(file, target));
  return { root, targets, pictures, graphics };
}
