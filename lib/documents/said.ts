/** When a paragraph was said, in a source that dates its parts, such as a chat or a calendar. */
export type Said = {
  /** ISO. A stamp that could have its day or its month first has `dayIf` instead. */
  readonly day?: string;
  /** Its day, for each date of the source that would settle how the stamps are read. */
  readonly dayIf?: Readonly<Record<string, string>>;
  /** "HH:MM" or "HH:MM:SS". */
  readonly time?: string;
  /** How many messages before it have the same day and time. */
  readonly nth?: number;
};

/** A paragraph's own day outranks its source's, even one that a person gave: that dates only what has none. */
export function dayOf(said: Said | undefined, sourceDate: string | null): string | null {
  return said?.day ?? said?.dayIf?.[sourceDate ?? ""] ?? sourceDate;
}

/** Sorts the messages of one source and day. The paragraphs of one message have the same. */
export function orderOf(said: Said | undefined): string | undefined {
  return said && `${said.time ?? ""} ${String(said.nth ?? 0).padStart(7, "0")}`;
}

/** Whether nothing shows two paragraphs of one source to be of different days. */
export function isSameDay(a: Said | undefined, b: Said | undefined): boolean {
  return a?.day === b?.day && JSON.stringify(a?.dayIf) === JSON.stringify(b?.dayIf);
}
