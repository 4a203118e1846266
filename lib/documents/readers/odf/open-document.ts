import type { Finding } from "@/lib/sources/findings";
import { openPackage, type Package, resolvePart } from "../archive/open-package";
import { attribute, child, childElements, descendants, parseXml, textOf, type XmlElement } from "../archive/xml";
import { fromMetadata, Refused } from "../draft";
import { foldRows } from "./list-rows";
import { measurePicture, type StoredPicture } from "./measures";
import { Styles } from "./styles";

const KINDS = {
  text: "OpenDocument text",
  presentation: "OpenDocument presentation",
  spreadsheet: "OpenDocument spreadsheet",
};

export type Kind = keyof typeof KINDS;

/** The body and styles of a document, or of an object such as a chart within it. */
export type Content = { readonly body: XmlElement | undefined; readonly styles: Styles };

export type OpenDocument = Content & {
  readonly kind: Kind;
  readonly stamped: Finding[];
  /** By the address under which the body refers to them. Nothing is kept until it is found to be shown. */
  readonly pictures: ReadonlyMap<string, StoredPicture>;
  readonly objects: ReadonlyMap<string, Content>;
};

export async function openDocument(bytes: Uint8Array, kind: Kind): Promise<OpenDocument> {
  const file = await openPackage(bytes, KINDS[kind], /^(?:content\.xml|encrypted-package)$/);
  if (descendants(await file.findXml("META-INF/manifest.xml"), "encryption-data").length > 0) {
    throw new Refused("The file is encrypted with a password. Save a copy without one and add that.");
  }
  const content = await readContent(file, "", kind === "spreadsheet" ? foldRows : undefined);
  const body = child(content.body, kind);
  if (!body) throw new Refused(`The file is not a real ${KINDS[kind]}: it holds something else. Check its extension.`);

  const addressesOf = (name: string): Set<string> =>
    new Set(descendants(body, name).flatMap((element) => attribute(element, "href") || []));
  const pictures = await loadEach(addressesOf("image"), async (part) => {
    const bytes = await file.findBytes(part);
    return bytes && { bytes, size: content.styles.cropsAny ? await measurePicture(bytes) : undefined };
  });
  const objects = await loadEach(addressesOf("object"), (folder) => readContent(file, `${folder}/`));
  return { kind, body, styles: content.styles, pictures, objects, stamped: await readProperties(file) };
}

/** A part is unpacked once, in however many ways its address is spelt. */
async function loadEach<T>(addresses: Set<string>, load: (part: string) => Promise<T | null>): Promise<Map<string, T>> {
  const [byPart, byAddress] = [new Map<string, T | null>(), new Map<string, T>()];
  for (const address of addresses) {
    const part = resolvePart("", address.replace(/^#/, ""));
    if (!byPart.has(part)) byPart.set(part, await load(part));
    const loaded = byPart.get(part);
    if (loaded) byAddress.set(address, loaded);
  }
  return byAddress;
}

async function readContent(file: Package, folder: string, prepare = (text: string): string => text): Promise<Content> {
  const [content] = childElements(parseXml(prepare((await file.findText(`${folder}content.xml`)) ?? "")));
  const [shared] = childElements(await file.findXml(`${folder}styles.xml`));
  // A formula is MathML, which has no body.
  return { body: child(content, "body") ?? content, styles: new Styles(content, shared) };
}

async function readProperties(file: Package): Promise<Finding[]> {
  const meta = await file.findXml("meta.xml");
  const property = (name: string): string => textOf(descendants(meta, name)[0]);
  return fromMetadata([
    ["title", property("title")],
    ["date", property("creation-date")],
    ["date", property("date")],
    ["author", property("initial-creator")],
    ["author", property("creator")],
  ]);
}
