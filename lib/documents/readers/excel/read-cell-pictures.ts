import { listRelations, type Package } from "../archive/open-package";
import { attribute, childElements, children, descendants, textOf, type XmlElement } from "../archive/xml";

export type CellPicture = { readonly part: string; readonly description: string };

const RELATIONS = "xl/richData/richValueRel.xml";

/** The pictures that fill cells, by the number of a cell's rich value. Other rich values have none. */
export async function listCellPictures(file: Package): Promise<(CellPicture | undefined)[]> {
  const list = async (part: string): Promise<XmlElement[]> => childElements(childElements(await file.findXml(part))[0]);
  const values = await list("xl/richData/rdrichvalue.xml");
  if (values.length === 0) return [];
  const structures = await list("xl/richData/rdrichvaluestructure.xml");
  const [links, parts] = [await list(RELATIONS), await listRelations(file, RELATIONS)];
  const metadata = await file.findXml("xl/metadata.xml");
  const indexes = descendants(metadata, "rvb").map(({ attribs }) => Number(attribs.i));
  return descendants(descendants(metadata, "valueMetadata")[0], "rc").map(({ attribs }) => {
    const value = values[indexes[Number(attribs.v)] ?? -1];
    const keys = children(structures[Number(value?.attribs.s)], "k").map((key) => key.attribs.n);
    const field = (key: string): string => textOf(children(value, "v")[keys.indexOf(key)]);
    const part = parts.get(attribute(links[Number(field("_rvRel:LocalImageIdentifier") || -1)], "id") ?? "");
    return part ? { part, description: field("Text") } : undefined;
  });
}
