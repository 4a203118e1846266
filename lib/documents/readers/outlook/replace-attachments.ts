import type { Replacements } from "../../replacements";
import { bufferOf } from "../decode-text";
import type { ReaderInput } from "../draft";
import { replace as replaceInMime } from "../mail/replace-attachments";
import { ATTACHMENT, CONTENT, listAttached, PROPERTIES, toInnerMessage } from "./attached";
import { type Folder, readCompoundFile, writeCompoundFile } from "./compound-file";
import { parseMsg } from "./parse-msg";

/** Where the header of a message's properties has the next attachment's number, and how many there are. */
const COUNTS = [12, 20];
const CONTENT_TAG = 0x37010102;

/** A message written anew, with some of its attachments changed or left out. */
export async function replace(input: ReaderInput, replacements: Replacements): Promise<Uint8Array> {
  const { root, holders } = await parseMsg(input);
  const attached = listAttached(root);
  const changes = new Map<string | undefined, Uint8Array | null>();
  if (holders === "signed") {
    const [name, folder] = attached[0] ?? [];
    changes.set(
      name,
      await replaceInMime({ ...input, bytes: folder?.files.get(CONTENT.file) as Uint8Array }, replacements),
    );
  } else for (const [position, content] of replacements) changes.set(holders[position], content);

  for (const [name] of attached) root.folders.delete(name);
  const kept = attached.filter(([name]) => changes.get(name) !== null);
  for (const [number, [name, folder]] of kept.entries()) {
    const content = changes.get(name);
    if (content) setContent(folder, content);
    // Outlook looks for them by number, from zero.
    root.folders.set(ATTACHMENT + number.toString(16).toUpperCase().padStart(8, "0"), folder);
  }
  const properties = root.files.get(PROPERTIES);
  for (const offset of properties ? COUNTS : []) bufferOf(properties as Uint8Array).writeUInt32LE(kept.length, offset);
  return writeCompoundFile(root);
}

function setContent({ files, folders }: Folder, content: Uint8Array): void {
  if (folders.has(CONTENT.folder)) {
    folders.set(CONTENT.folder, toInnerMessage(readCompoundFile(content)));
    return;
  }
  files.set(CONTENT.file, content);
  // After a header of 8 bytes, each property has 16: its tag, its flags, and its value or size.
  const properties = bufferOf(files.get(PROPERTIES) ?? new Uint8Array());
  for (let at = 8; at + 16 <= properties.length; at += 16) {
    if (properties.readUInt32LE(at) === CONTENT_TAG) properties.writeUInt32LE(content.length, at + 8);
  }
}
