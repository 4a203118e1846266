import { db } from "@/lib/platform/db";
import { oncePerProcess } from "@/lib/platform/once";
import type { Neighbour } from "./pgvector";

const PAGE = 2000;
/** Of all spaces together. The one used longest ago goes first. */
const MAX_BYTES = 256 * 2 ** 20;
/** Vectors that were deleted are dropped by reading the rest again, this long after the first reading. */
const MAX_AGE_MS = 3_600_000;
/** In Postgres's binary form of an array: its header, then each value after its length. */
const [HEADER, STRIDE] = [20, 8];

type Held = {
  readonly since: number;
  readonly vectors: { id: number; values: Float32Array }[];
  reading: Promise<void>;
};
const spaces = oncePerProcess("vectors", () => new Map<string, Held>());

/** Exact search over a copy of the space's vectors, which is brought up to date first. */
export async function searchInMemory(
  spaceId: string,
  model: string,
  vector: number[],
  count: number,
): Promise<Neighbour[]> {
  const key = `${spaceId} ${model}`;
  const known = spaces().get(key);
  const held =
    known && Date.now() - known.since < MAX_AGE_MS
      ? known
      : { since: Date.now(), vectors: [], reading: Promise.resolve() };
  spaces().delete(key);
  makeRoom();
  spaces().set(key, held);
  const read = (): Promise<void> => readNew(spaceId, model, held);
  held.reading = held.reading.then(read, read);
  await held.reading;

  const asked = Float32Array.from(vector);
  const best: Neighbour[] = [];
  let least = -Infinity;
  for (const { id, values } of held.vectors) {
    if (values.length !== asked.length) continue;
    let similarity = 0;
    for (let at = 0; at < asked.length; at++) similarity += (asked[at] as number) * (values[at] as number);
    if (similarity > least && best.push({ id, similarity }) === 2 * count) least = keepBest(best, count);
  }
  keepBest(best, count);
  return best;
}

/** Returns the least similarity kept. */
function keepBest(found: Neighbour[], count: number): number {
  found.sort((a, b) => b.similarity - a.similarity).splice(count);
  return found.at(-1)?.similarity ?? -Infinity;
}

/** A space has one writer at a time, so its vectors commit in the order of their ids. */
async function readNew(spaceId: string, model: string, { vectors }: Held): Promise<void> {
  for (let more = true; more; ) {
    const rows = await db().$queryRaw<{ id: number; bytes: Uint8Array }[]>`
      SELECT id, array_send(vector) AS bytes FROM "Embedding"
      WHERE "spaceId" = ${spaceId} AND model = ${model} AND id > ${vectors.at(-1)?.id ?? 0} ORDER BY id LIMIT ${PAGE}`;
    for (const { id, bytes } of rows) {
      const view = new DataView(bytes.buffer, bytes.byteOffset + HEADER, bytes.byteLength - HEADER);
      vectors.push({
        id,
        values: new Float32Array(view.byteLength / STRIDE).map((_, at) => view.getFloat32(at * STRIDE + 4)),
      });
    }
    more = rows.length === PAGE;
  }
}

function makeRoom(): void {
  const sizeOf = ({ vectors }: Held): number => vectors.length * (vectors[0]?.values.byteLength ?? 0);
  let bytes = [...spaces().values()].reduce((all, held) => all + sizeOf(held), 0);
  for (const [key, held] of spaces()) {
    if (bytes <= MAX_BYTES) return;
    bytes -= sizeOf(held);
    spaces().delete(key);
  }
}
