import path from "node:path";
import type { Finding } from "@/lib/sources/findings";
import { decodeText } from "../decode-text";
import { fromMetadata, Refused } from "../draft";
import { listEntries, newAllowance, reserve, unpack } from "./open-zip";
import { descendants, parseXml, textOf, type Xml } from "./xml";

/** A document that is a zip of XML parts: an Office file or an EPUB. */
export type Package = {
  readonly names: string[];
  readonly findBytes: (name: string) => Promise<Uint8Array | null>;
  readonly findText: (name: string) => Promise<string | null>;
  readonly findXml: (name: string) => Promise<Xml | null>;
};

/** `required` matches a part that every file of the kind has. */
export async function openPackage(bytes: Uint8Array, kind: string, required: RegExp): Promise<Package> {
  const allowance = newAllowance();
  const entries = await listEntries(bytes, allowance);
  reserve(entries, allowance);
  const byName = new Map(entries.map((entry) => [entry.filename.replaceAll("\\", "/"), entry]));
  const names = [...byName.keys()];
  if (!names.some((name) => required.test(name))) {
    throw new Refused(`The file is not a real ${kind}: it is a zip of something else. Check its extension.`);
  }
  const findBytes = async (name: string): Promise<Uint8Array | null> => {
    const entry = byName.get(name);
    return entry ? unpack(entry) : null;
  };
  const findText = async (name: string): Promise<string | null> => {
    const bytes = await findBytes(name);
    return bytes && decodeText({ bytes, format: "html" });
  };
  const findXml = async (name: string): Promise<Xml | null> => {
    const text = await findText(name);
    return text === null ? null : parseXml(text);
  };
  return { names, findBytes, findText, findXml };
}

export function resolvePart(from: string, target: string): string {
  return path.posix.resolve("/", path.posix.dirname(from), target).slice(1);
}

/** The parts that an Office part refers to, by id. An address outside the file stays as it is written. */
export async function listRelations(file: Package, part: string): Promise<Map<string, string>> {
  const xml = await file.findXml(resolvePart(part, `_rels/${path.posix.basename(part)}.rels`));
  return new Map(
    descendants(xml, "Relationship").map(({ attribs: { Id = "", Target = "", TargetMode } }) => [
      Id,
      TargetMode === "External" ? Target : resolvePart(part, Target),
    ]),
  );
}

export async function readOfficeProperties(file: Package): Promise<Finding[]> {
  const core = await file.findXml("docProps/core.xml");
  const property = (name: string): string => textOf(descendants(core, name)[0]);
  return fromMetadata([
    ["title", property("title")],
    ["date", property("created")],
    ["date", property("modified")],
    ["author", property("creator")],
  ]);
}
