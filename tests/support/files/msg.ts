import { burn } from "@kenjiuno/msgreader/lib/Burner.js";

type Value = string | number | boolean | Date | Uint8Array;
type Tree = { [name: string]: Uint8Array | Tree };

/** Properties are given by their ids in MS-OXPROPS, in hexadecimal. One whose id has its type too is written as that type. */
export type Msg = {
  properties?: Record<string, Value>;
  /** Those of appointments, by their long ids. */
  named?: Record<string, Value>;
  recipients?: Record<string, Value>[];
  attachments?: { name: string; content?: string | Uint8Array; message?: Msg; id?: string }[];
};

const APPOINTMENTS = Buffer.from("0220060000000000c000000000000046", "hex");
const USUAL = { "001A": "IPM.Note", "0037": "Heron", "0C1A": "Ana Okoro", "0039": new Date("2024-03-05T09:00:00Z") };
const numbered = (prefix: string, at: number) => `${prefix}_version1.0_#${String(at).padStart(8, "0")}`;

function writeProperties(properties: Record<string, Value>, headerLength: number): Tree {
  const tree: Tree = {};
  const entries = Object.entries(properties).map(([id, value]) => {
    const entry = Buffer.alloc(16);
    const types = { string: "001F", number: "0003", boolean: "000B", object: value instanceof Date ? "0040" : "0102" };
    const tag = id.length === 8 ? id : id + types[typeof value];
    entry.writeUInt32LE(Number.parseInt(tag, 16));
    if (value instanceof Date) entry.writeBigUInt64LE(BigInt(value.getTime() - Date.UTC(1601, 0)) * 10_000n, 8);
    else if (typeof value === "number" || typeof value === "boolean") entry.writeUInt32LE(Number(value), 8);
    else {
      const bytes = typeof value === "string" ? Buffer.from(value, "utf16le") : value;
      tree[`__substg1.0_${tag}`] = bytes;
      entry.writeUInt32LE(bytes.length, 8);
    }
    return entry;
  });
  return { ...tree, "__properties_version1.0": Buffer.concat([Buffer.alloc(headerLength), ...entries]) };
}

function writeMessage({ properties, named = {}, recipients = [], attachments = [] }: Msg, headerLength: number): Tree {
  const byIndex = Object.values(named).map((value, at) => [(0x8000 + at).toString(16).toUpperCase(), value]);
  const tree = writeProperties({ ...USUAL, ...properties, ...Object.fromEntries(byIndex) }, headerLength);
  for (const [at, recipient] of recipients.entries()) tree[numbered("__recip", at)] = writeProperties(recipient, 8);
  for (const [at, { name, content = "", message, id }] of attachments.entries()) {
    tree[numbered("__attach", at)] = message
      ? { ...writeProperties({ 3001: name, 3705: 5 }, 8), "__substg1.0_3701000D": writeMessage(message, 24) }
      : writeProperties({ 3707: name, 3705: 1, 3701: Buffer.from(content), ...(id && { 3712: id }) }, 8);
  }
  return tree;
}

export function makeMsg(message: Msg): Uint8Array {
  const names = Object.keys(message.named ?? {}).map((id, at) => {
    const entry = Buffer.alloc(8);
    entry.writeUInt32LE(Number.parseInt(id, 16));
    // The first set of names that the file lists itself is number 3.
    entry.writeUInt32LE((at << 16) | (3 << 1), 4);
    return entry;
  });
  const root = writeMessage(message, 32);
  root["__nameid_version1.0"] = {
    "__substg1.0_00020102": APPOINTMENTS,
    "__substg1.0_00030102": Buffer.concat(names),
    "__substg1.0_00040102": Buffer.alloc(0),
  };
  const entries = [];
  const add = (name: string, node: Tree | Uint8Array): number => {
    if (node instanceof Uint8Array)
      return entries.push({ name, type: 2, length: node.length, binaryProvider: () => new Uint8Array(node) }) - 1;
    const children = [];
    const at = entries.push({ name, type: entries.length === 0 ? 5 : 1, length: 0, children }) - 1;
    children.push(...Object.entries(node).map(([inner, content]) => add(inner, content)));
    return at;
  };
  add("Root Entry", root);
  return burn(entries);
}

/** RTF in the container that Outlook keeps it in, with no compression. */
export function packRtf(rtf: string): Uint8Array {
  const header = Buffer.alloc(16);
  header.writeUInt32LE(rtf.length + 12);
  header.writeUInt32LE(rtf.length, 4);
  header.write("MELA", 8);
  return Buffer.concat([header, Buffer.from(rtf, "latin1")]);
}
