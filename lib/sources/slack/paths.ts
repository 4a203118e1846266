/** The files at the top of Slack's export that say who is who, and which conversations are private. */
export const LISTINGS = ["users", "org_users", "channels", "groups", "dms", "mpims"] as const;
export type ListingName = (typeof LISTINGS)[number];

/** `root` is the export's folder with its slash, or empty. A file that came with no folder has no `channel`. */
export type DayFile = { readonly root: string; readonly channel?: string; readonly day: string };

export function readDayPath(name: string): DayFile | null {
  const [file = "", channel, ...folders] = name.split("/").reverse();
  const [, day] = /^(\d{4}-\d\d-\d\d)(?: \(\d+\))?\.json$/i.exec(file) ?? [];
  return day ? { root: [...folders.reverse(), ""].join("/"), channel, day } : null;
}

export function readListingPath(name: string): { readonly root: string; readonly listing: ListingName } | null {
  const root = name.slice(0, name.lastIndexOf("/") + 1);
  const listing = LISTINGS.find((one) => name === `${root}${one}.json`);
  return listing ? { root, listing } : null;
}

/** Files go up a few at a time. The listings go first, so that nothing private is read before it is known to be. */
export function listingsFirst<T extends { readonly name: string }>(files: readonly T[]): T[] {
  return [...files.filter(({ name }) => readListingPath(name)), ...files.filter(({ name }) => !readListingPath(name))];
}
