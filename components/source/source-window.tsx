import type { ReactNode } from "react";
import { findWindow } from "@/lib/documents/find-window";
import type { Span } from "@/lib/documents/markdown/inlines";
import type { DocumentText } from "@/lib/documents/read-documents";
import { Link } from "../ui/link";
import { SourceText } from "./source-text";

type Props = { href: string; document: DocumentText; passage: Span };

/** The part of a source that holds the passage, with links to the parts around it. */
export function SourceWindow({ href, document: { text, places }, passage }: Props): ReactNode {
  const { start, end } = findWindow(text, passage);
  const part = (from: number, label: string): ReactNode => (
    <Link href={`${href}?from=${from}`} className="link my-4 block text-sm">
      {label}
    </Link>
  );
  return (
    <>
      {start > 0 && part(start - 1, "← The part before")}
      <SourceText
        text={text.slice(start, end)}
        passage={{ start: passage.start - start, end: passage.end - start }}
        places={places.map((place) => ({ ...place, start: place.start - start })).filter((place) => place.start >= 0)}
      />
      {end < text.length && part(end, "The next part →")}
    </>
  );
}
