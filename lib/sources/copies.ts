import { findDateInName } from "./dates";
import { stemOf } from "./formats";

/** Two people can write the same line, but not the same page. */
const COINCIDENCE_BYTES = 256;
const COPY_MARK = /^copy (\(\d+\) )?of |[ _-]*(\(\d+\)|\(?copy( \d+)?\)?)$/gi;

export type Content = { readonly name: string; readonly givenDate?: string };

/** Whether two files of equal bytes are one document. The same words on another day are a new statement. */
export function isCopy(a: Content, b: Content, size: number): boolean {
  const dayOf = ({ name, givenDate }: Content): string | null => givenDate ?? findDateInName(name);
  const nameOf = ({ name }: Content): string => stemOf(name).replace(COPY_MARK, "").toLowerCase();
  return dayOf(a) === dayOf(b) && (size >= COINCIDENCE_BYTES || nameOf(a) === nameOf(b));
}
