import path from "node:path";
import type { Enclosure } from "../../rendered";

/** Gives each a relative path that is safe to show and store, and that no other has. */
export function nameEnclosures(enclosures: readonly Enclosure[]): Enclosure[] {
  const copies = new Map<string, number>();
  return enclosures.map((enclosure) => {
    const clean = cleanPath(enclosure.name);
    const extension = path.posix.extname(clean);
    let name = clean;
    while (copies.has(name)) {
      copies.set(clean, (copies.get(clean) ?? 1) + 1);
      name = `${clean.slice(0, clean.length - extension.length)} (${copies.get(clean)})${extension}`;
    }
    copies.set(name, 1);
    return { ...enclosure, name };
  });
}

function cleanPath(name: string): string {
  const segments = name
    .normalize("NFC")
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]|^[a-z]:(?=[\\/])/giu, "")
    .split(/[\\/]/)
    .map((segment) => segment.trim());
  return segments.filter((segment) => !/^\.*$/.test(segment)).join("/") || "unnamed";
}
