import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
import { findWindow } from "@/lib/documents/find-window";
import type { Span } from "@/lib/documents/markdown/inlines";
import type { DocumentText } from "@/lib/documents/read-documents";
import type { SourceDetail } from "@/lib/sources/get-source-detail";
import type { SourceView } from "@/lib/sources/view-sources";
import { Column } from "../shell/column";
import { describeSource, Remarks, SourceRow } from "../sources/source-row";
import { Fold } from "../ui/fold";
import { Link } from "../ui/link";
import { Details } from "./details";
import { Lifecycle } from "./lifecycle";
import { SourceActions } from "./source-actions";
import { SourceText } from "./source-text";

type Props = {
  spaceId: string;
  source: SourceDetail;

  enclosed: SourceView[];
  document: DocumentText | null;
  passage: Span;
  /** The last progress event that this page reflects. */
  after: number;
  canChange: boolean;
};

export function SourcePage({ spaceId, source, enclosed, document, passage, after, canChange }: Props): ReactNode {
  const { text = "", places = [] } = document ?? {};
  const { start, end } = findWindow(text, passage);
  const part = (from: number, label: string): ReactNode => (
    <Link href={`${addressOf.source(spaceId, source.id)}?from=${from}`} className="link my-4 block text-sm">
      {label}
    </Link>
  );
  return (
    <Column>
      <header className="rounded-lg bg-wash px-4 py-3.5">
        <p className="eyebrow [&_a:hover]:text-ink">
          <Link href={addressOf.sources(spaceId)}>Source</Link>
          {source.parentId && (
            <>
              {" "}
              in{" "}
              <Link href={addressOf.source(spaceId, source.parentId)} className="normal-case">
                {source.parentName}
              </Link>
            </>
          )}
        </p>
        <h1 className="mt-1 font-medium">{source.name}</h1>
        <p className="text-sm text-muted">{describeSource(source)}</p>
        <Remarks source={source} />
        <SourceActions spaceId={spaceId} source={source} after={after} canChange={canChange} />
      </header>
      {!source.erased && (
        <>
          <Details spaceId={spaceId} source={source} canChange={canChange && source.status !== "withdrawn"} />
          <Lifecycle source={source} />
        </>
      )}
      {enclosed.length > 0 && (
        <Fold title="Files inside" aside={countOf(enclosed.length, "file")} open={!text.trim()}>
          <ul aria-label="Files inside" className="divide-y divide-rule">
            {enclosed.map((inner) => (
              <SourceRow key={inner.id} spaceId={spaceId} source={inner} canChange={canChange} />
            ))}
          </ul>
        </Fold>
      )}
      {start > 0 && part(start - 1, "← The part before")}
      <SourceText
        text={text.slice(start, end)}
        passage={{ start: passage.start - start, end: passage.end - start }}
        places={places.map((place) => ({ ...place, start: place.start - start })).filter((place) => place.start >= 0)}
      />
      {end < text.length && part(end, "The next part →")}
    </Column>
  );
}
