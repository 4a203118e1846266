import { bufferOf } from "../decode-text";

const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
/** A shorter file lies in the small sectors. */
const MINI_CUTOFF = 4096;
const FILE = 2;

/**
 * Throws unless each sector of a compound file is in at most one chain, and each entry in one place of its directory.
 * The library follows both without checking, so one wrong byte would have it loop until the heap is full.
 */
export function checkChains(bytes: Uint8Array): void {
  const file = bufferOf(bytes);
  const size = file[30] === 12 ? 4096 : 512;
  const sectorAt = (number: number): Buffer => file.subarray((number + 1) * size, (number + 2) * size);
  const numbersIn = (sector: Buffer): number[] =>
    Array.from({ length: sector.length >> 2 }, (_, at) => sector.readInt32LE(at * 4));

  const used = new Set<number>();
  const listed = follow(file.readInt32LE(68), (number) => numbersIn(sectorAt(number)).at(-1), used);
  const tables = [
    ...numbersIn(file.subarray(76, 512)),
    ...listed.flatMap((number) => numbersIn(sectorAt(number)).slice(0, -1)),
  ].slice(0, file.readUInt32LE(44));
  const table = tables.flatMap((number) => follow(number, () => -1, used)).flatMap((one) => numbersIn(sectorAt(one)));
  const chainFrom = (start: number): Buffer[] => follow(start, (number) => table[number], used).map(sectorAt);
  const miniTable = chainFrom(file.readInt32LE(60)).flatMap(numbersIn);
  const directory = Buffer.concat(chainFrom(file.readInt32LE(48)));

  const [usedMini, seen] = [new Set<number>(), new Set<number>()];
  for (const waiting = [0]; waiting.length > 0; ) {
    const [position = 0] = follow(waiting.pop() ?? 0, () => -1, seen);
    const entry = directory.subarray(position * ENTRY_BYTES, (position + 1) * ENTRY_BYTES);
    const [start, length] = [entry.readInt32LE(116), entry.readUInt32LE(120)];
    waiting.push(...numbersIn(entry.subarray(68, 80)).filter((other) => other >= 0));
    if (position === 0) chainFrom(start);
    if (entry[66] !== FILE || length === 0) continue;
    const room =
      length < MINI_CUTOFF
        ? follow(start, (number) => miniTable[number], usedMini).length * MINI_SECTOR_BYTES
        : chainFrom(start).length * size;
    if (room < length) throw new RangeError("a part is cut short");
  }
}

/** Negative numbers end a chain. */
function follow(start: number, next: (number: number) => number | undefined, used: Set<number>): number[] {
  const chain: number[] = [];
  for (let number = start; number >= 0; number = next(number) ?? -1) {
    if (used.has(number)) throw new RangeError("its parts overlap");
    used.add(number);
    chain.push(number);
  }
  return chain;
}
