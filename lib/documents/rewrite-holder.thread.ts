import { sha256 } from "@/lib/base/ids";
import type { Format } from "@/lib/sources/formats";
import { bufferOf } from "./readers/decode-text";
import type { ReaderInput } from "./readers/draft";
import { listFiles, type MailFile } from "./readers/mail/list-files";
import { parseMail } from "./readers/mail/parse-mail";
import * as mime from "./readers/mail/replace-attachments";
import * as mbox from "./readers/mbox";
import { parseMsg } from "./readers/outlook/parse-msg";
import * as outlook from "./readers/outlook/replace-attachments";
import * as zip from "./readers/zip";
import type { Enclosure, RenderInput } from "./rendered";
import type { Replacements } from "./replacements";

/** A file inside the holder, as it was stored, and what takes its place. Null leaves it out. */
export type Change = { readonly name: string; readonly before: Uint8Array | null; readonly after: Uint8Array | null };

type Holder = {
  /** All that it holds, sources or not, in the order that `replace` counts. */
  readonly list: (input: ReaderInput) => Promise<MailFile[]>;
  readonly replace: (input: ReaderInput, replacements: Replacements) => Promise<Uint8Array>;
};

const HOLDERS: Partial<Record<Format, Holder>> = {
  zip: { list: async (input) => (await zip.read(input)).enclosures ?? [], replace: zip.replace },
  mbox,
  eml: { list: async (input) => listFiles(await parseMail(input.bytes), input.maxFileBytes), replace: mime.replace },
  msg: { list: async (input) => listFiles((await parseMsg(input)).mail, input.maxFileBytes), replace: outlook.replace },
};

/** An archive, mailbox or mail with these changes. Null if it cannot be shown that they were made, and no others. */
export default async function rewriteHolder(file: RenderInput & { changes: Change[] }): Promise<Uint8Array | null> {
  const input = { ...file, keepPicture: () => "" };
  const holder = HOLDERS[input.format];
  if (!holder) return null;
  const before = await holder.list(input);
  const keys = before.map(keyOf);
  const replacements = new Map<number, Uint8Array | null>();
  for (const change of input.changes) {
    const key = keyOf({ bytes: change.before });
    const free = [...before.keys()].filter((at) => !replacements.has(at));
    const named = free.find((at) => before[at]?.name === change.name);
    // Namesakes are numbered in their order, so an earlier erasure may have changed its name.
    const alike = free.filter((at) => key !== null && keys[at] === key);
    const at = named !== undefined && alike.includes(named) ? named : (alike[0] ?? named);
    if (at !== undefined) replacements.set(at, change.after);
  }
  for (const [at, { copyOf }] of before.entries()) {
    if (copyOf !== undefined && replacements.get(copyOf) === null) replacements.set(at, null);
  }
  const bytes = await holder.replace(input, replacements);
  const wanted = keys.flatMap((key, at) => {
    const after = replacements.get(at);
    return after === undefined ? [key] : after ? [keyOf({ bytes: after })] : [];
  });
  // An archive with nothing in it is refused by its reader.
  const found = wanted.length === 0 && input.format === "zip" ? [] : await holder.list({ ...input, bytes });
  return `${found.map(keyOf)}` === `${wanted}` ? bytes : null;
}

/** A mail's line ends change as it is packed and unpacked. */
function keyOf({ bytes }: Pick<Enclosure, "bytes">): string | null {
  return bytes && sha256(bufferOf(bytes).toString("latin1").replaceAll("\r\n", "\n").trimEnd());
}
