import { withoutTitle } from "../../find-people";
import { tidy } from "../../markdown/flatten";

export const ADDRESS = /(?<![^\s<>[\]():;,"'])[^\s<>[\]():;,"]{1,64}@[\p{L}\d][\p{L}\d.-]{0,200}[\p{L}\d]/u;

/** The name in `"Okoro, Ana" <ana@example.test>`, or the address when there is none. */
export function personOf(mailbox: string): string {
  const line = toHeaderLine(mailbox.slice(0, 500));
  const name = line
    .replace(/[<[(].*|["“”„]|\s(?:via|on behalf of)\s.*/gi, "")
    .replace(/^[\s',]+|[\s',]+$/g, "")
    .replace(/^([\p{L}'’ -]+), ([\p{L}'’. -]+)$/u, "$2 $1");
  return withoutTitle(name) || (ADDRESS.exec(line)?.[0] ?? "");
}

/** An encoded header may hold any character, and the database refuses some. */
export function toHeaderLine(text: string): string {
  return tidy(text.replace(/[^\P{Cc}\s]|\p{Cs}|[\u202a-\u202e\u2066-\u2069]/gu, ""));
}
