import { compareText } from "@/lib/base/collections";
import type { Folder } from "./compound-file";

export const PROPERTIES = "__properties_version1.0";
export const ATTACHMENT = "__attach_version1.0_#";
/** An attachment's content is a file, or a folder when it is a message. */
export const CONTENT = { file: "__substg1.0_37010102", folder: "__substg1.0_3701000D" } as const;
/** What the numbers of named properties mean. Only the outermost message has it. */
const NAMES = "__nameid_version1.0";
/** The header of an inner message's properties is 8 bytes shorter than that of a file's. */
const [INNER_HEADER, OUTER_HEADER] = [24, 32];

/** A message's attachments, in the order in which the library lists them. */
export function listAttached({ folders }: Folder): [name: string, attachment: Folder][] {
  return [...folders].filter(([name]) => name.startsWith(ATTACHMENT)).sort(([a], [b]) => compareText(a, b));
}

/** An attached message as a file of its own would have it. */
export function toOuterMessage(inner: Folder, root: Folder): Folder {
  const names = root.folders.get(NAMES);
  const folders = new Map([...inner.folders, ...(names ? [[NAMES, names] as const] : [])]);
  return { files: withHeader(inner, INNER_HEADER, OUTER_HEADER), folders };
}

export function toInnerMessage(outer: Folder): Folder {
  const folders = new Map([...outer.folders].filter(([name]) => name !== NAMES));
  return { files: withHeader(outer, OUTER_HEADER, INNER_HEADER), folders };
}

function withHeader({ files }: Folder, from: number, to: number): Folder["files"] {
  const properties = files.get(PROPERTIES) ?? new Uint8Array(from);
  const header = Buffer.concat([properties.subarray(0, INNER_HEADER)], to);
  return new Map([...files, [PROPERTIES, Buffer.concat([header, properties.subarray(from)])]]);
}
