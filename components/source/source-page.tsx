import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { countOf } from "@/lib/base/format";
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
import { SourceWindow } from "./source-window";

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
        <Fold title="Files inside" aside={countOf(enclosed.length, "file")} open={!document?.text.trim()}>
          <ul aria-label="Files inside" className="divide-y divide-rule">
            {enclosed.map((inner) => (
              <SourceRow key={inner.id} spaceId={spaceId} source={inner} canChange={canChange} />
            ))}
          </ul>
        </Fold>
      )}
      {document && <SourceWindow href={addressOf.source(spaceId, source.id)} document={document} passage={passage} />}
    </Column>
  );
}
