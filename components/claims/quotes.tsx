import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { abridge, formatDay } from "@/lib/base/format";
import { describePlace } from "@/lib/base/places";
import type { EvidenceView } from "@/lib/truth/claim-view";
import { Text } from "../reader/runs";

export function Quotes({ spaceId, evidence }: { spaceId: string; evidence: readonly EvidenceView[] }): ReactNode {
  return evidence.map((piece) => (
    <figure key={`${piece.sourceId} ${piece.start}`} className="mt-3">
      <blockquote dir="auto" className="font-serif leading-relaxed">
        <mark>
          <Text>{abridge(piece.excerpt, 600)}</Text>
        </mark>
      </blockquote>
      <figcaption className="mt-1 text-xs text-muted">
        {piece.speaker && `${piece.speaker} · `}
        <a href={addressOf.passage(spaceId, piece)} className="link-in-text">
          {piece.sourceName}
        </a>
        {" · "}
        {[describePlace(piece.place ?? undefined), formatDay(piece.date)].filter(Boolean).join(" · ")}
      </figcaption>
    </figure>
  ));
}
