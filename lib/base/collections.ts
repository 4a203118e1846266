export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Keeps the first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** Neighbours for which `keyOf` gives the same. */
export function inRuns<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  return splitWhere(items, (item, before) => keyOf(item) !== keyOf(before));
}

export function inGroupsOf<T>(size: number, items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** By code unit, so the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function isPresent<T>(item: T | null | undefined): item is T {
  return item !== null && item !== undefined;
}

/** The items in order, in a new list wherever `starts` says so. */
export function splitWhere<T>(items: readonly T[], starts: (item: T, before: T) => boolean): [T, ...T[]][] {
  const lists: [T, ...T[]][] = [];
  for (const [at, item] of items.entries()) {
    if (at === 0 || starts(item, items[at - 1] as T)) lists.push([item]);
    else lists.at(-1)?.push(item);
  }
  return lists;
}
