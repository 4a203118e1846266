import { chooseFinding, type Field, type Finding, type Origin } from "./findings";

/** Stored as the position less one. */
export const AUTHORITIES = ["low", "normal", "high"] as const;

type Staged = { readonly given: unknown; readonly found: unknown; readonly inherited: unknown };

/** A person's word comes first, then the file's own, then that of the mail or archive that held it. */
export function listFindings({ given, found, inherited }: Staged): Finding[] {
  return [given, found, inherited].flat() as Finding[];
}

function byField<T>(staged: Staged, read: (finding?: Finding) => T): Record<Field, T> {
  const of = (field: Field): T => read(chooseFinding(listFindings(staged), field));
  return { title: of("title"), date: of("date"), author: of("author") };
}

export function settleMetadata(staged: Staged): Record<Field, string | null> {
  return byField(staged, (finding) => finding?.value || null);
}

export function listOrigins(staged: Staged): Record<Field, Origin | null> {
  return byField(staged, (finding) => finding?.origin ?? null);
}

/** What a file takes from its holder: the date and author that a person gave that, then what the holder itself says. */
export function inheritFrom(holder: Staged, said: readonly Finding[]): Finding[] {
  const given = [holder.given, holder.inherited].flat() as Finding[];
  return [
    ...given.filter(({ field, origin }) => origin === "user" && field !== "title"),
    ...said.filter(({ origin }) => origin !== "user"),
  ];
}
