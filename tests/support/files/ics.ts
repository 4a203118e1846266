/** A calendar of these entries, each given as its lines. One that does not say what it is is an event. */
export function makeIcs(entries: string[][], head: string[] = []): string {
  const lines = entries.flatMap((entry, at) => {
    const [kind, own] = /^V[A-Z]+$/.test(entry[0]) ? [entry[0], entry.slice(1)] : ["VEVENT", entry];
    const defaults = [`UID:entry-${at}`, "DTSTAMP:20250303T090000Z"].filter(
      (line) => !own.some((other) => other.startsWith(line.split(":")[0])),
    );
    return [`BEGIN:${kind}`, ...defaults, ...own, `END:${kind}`];
  });
  return ["BEGIN:VCALENDAR", "VERSION:2.0", ...head, ...lines, "END:VCALENDAR", ""].join("\r\n");
}
