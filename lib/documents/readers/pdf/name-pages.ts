/** "Page 2 was" or "Pages 2–5 and 9 were". Takes numbers in rising order. */
export function namePages(numbers: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const open = ranges.at(-1);
    if (open?.[1] === number - 1) open[1] = number;
    else ranges.push([number, number]);
  }
  const written = ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`));
  const list = new Intl.ListFormat("en-GB").format(written);
  return numbers.length > 1 ? `Pages ${list} were` : `Page ${list} was`;
}
