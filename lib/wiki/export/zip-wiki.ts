import { Uint8ArrayReader, ZipWriter } from "@zip.js/zip.js";
import type { Grant } from "@/lib/access/authorize";
import { exportWiki } from "./export-wiki";

/** A fixed time, so that the same wiki gives the same bytes. */
const ZIP = { useWebWorkers: false, lastModDate: new Date(2000, 0, 1), extendedTimestamp: false, unixMode: 0o644 };

export function zipWiki(grant: Grant<"read">): ReadableStream<Uint8Array> {
  let fail: (error: unknown) => void = () => undefined;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => {
      fail = (error) => controller.error(error);
    },
  });
  writeZip(grant, writable).catch(fail);
  return readable;
}

async function writeZip(grant: Grant<"read">, output: WritableStream<Uint8Array>): Promise<void> {
  const zip = new ZipWriter(output, ZIP);
  for await (const file of exportWiki(grant)) {
    // Pictures are compressed already.
    if ("bytes" in file) await zip.add(file.path, new Uint8ArrayReader(file.bytes), { level: 0 });
    else await zip.add(file.path, new Uint8ArrayReader(new TextEncoder().encode(file.text)));
  }
  await zip.close();
}
