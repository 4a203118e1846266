/** The groups that some pairs make, directly or through others. Each member leads to its whole group, in sorted order. */
export function joinGroups(pairs: Iterable<readonly [string, string]>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [a, b] of pairs) {
    const [left = [a], right = [b]] = [groups.get(a), groups.get(b)];
    if (left === right || a === b) continue;
    const [larger, smaller] = left.length >= right.length ? [left, right] : [right, left];
    larger.push(...smaller);
    for (const member of [a, b, ...smaller]) groups.set(member, larger);
  }
  for (const group of new Set(groups.values())) group.sort();
  return groups;
}
