import type { ReactNode } from "react";
import type { TextWindow } from "@/lib/documents/find-window";
import type { Span } from "@/lib/documents/markdown/inlines";
import { Link } from "../ui/link";
import { SourceText } from "./source-text";

type Props = { href: string; window: TextWindow; passage: Span };

/** The part of a source that holds the passage, with links to the parts around it. */
export function SourceWindow({ href, window, passage }: Props): ReactNode {
  const { text, places, pictures, start, end, length, opening } = window;
  const shift = opening.length - start;
  const part = (from: number, label: string): ReactNode => (
    <Link href={`${href}?from=${from}`} className="link">
      {label}
    </Link>
  );
  const others = (start > 0 || end < length) && (
    <p className="my-4 flex flex-wrap gap-x-5 text-sm print:hidden">
      {start > 0 && part(0, "The start")}
      {start > 0 && part(start - 1, "← The part before")}
      {end < length && part(end, "The next part →")}
      {end < length && part(length, "The end")}
    </p>
  );
  return (
    <>
      {start > 0 && others}
      <SourceText
        text={opening + text}
        pictures={pictures}
        passage={{ start: Math.max(passage.start, start) + shift, end: passage.end + shift }}
        places={places.map((place) => ({ ...place, start: place.start + shift }))}
      />
      {others}
    </>
  );
}
