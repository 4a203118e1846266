import { burn, type Entry } from "@kenjiuno/msgreader/lib/Burner.js";
import { type CFolder, Reader, TypeEnum } from "@kenjiuno/msgreader/lib/Reader.js";
import { compareText } from "@/lib/base/collections";
import { checkChains } from "./check-chains";

/** A folder of the small file system that a `.msg` file is. */
export type Folder = { readonly files: Map<string, Uint8Array>; readonly folders: Map<string, Folder> };

export function readCompoundFile(bytes: Uint8Array): Folder {
  checkChains(bytes);
  const reader = new Reader(viewOf(bytes));
  reader.parse();
  const readFolder = (folder: CFolder): Folder => ({
    files: new Map(folder.fileNameSets().map(({ name, provider }) => [name, provider()])),
    folders: new Map(folder.subFolders().map((inner) => [inner.name, readFolder(inner)])),
  });
  return readFolder(reader.rootFolder());
}

/** A new file, so nothing is left in its free space. Equal folders give equal bytes. */
export function writeCompoundFile(root: Folder): Uint8Array {
  const entries: Entry[] = [];
  const inOrder = <T>(items: Map<string, T>): [string, T][] => [...items].sort(([a], [b]) => compareText(a, b));
  const addFolder = (name: string, { files, folders }: Folder, type: TypeEnum): number => {
    const children: number[] = [];
    const position = entries.push({ name, type, children, length: 0 }) - 1;
    for (const [file, bytes] of inOrder(files)) {
      // The library copies from the start of a view's buffer, which may hold anything.
      const binaryProvider = (): Uint8Array => new Uint8Array(bytes);
      const entry = { name: file, type: TypeEnum.DOCUMENT, length: bytes.length, binaryProvider };
      children.push(entries.push(entry) - 1);
    }
    for (const [inner, folder] of inOrder(folders)) children.push(addFolder(inner, folder, TypeEnum.DIRECTORY));
    return position;
  };
  addFolder("Root Entry", root, TypeEnum.ROOT);
  return burn(entries);
}

/** The library reads a view's whole buffer, so it gets one of its own. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(new Uint8Array(bytes).buffer);
}
