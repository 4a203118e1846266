import { useRouter } from "next/navigation";
import { useCallback, useState } from "react";
import type { SourceView } from "@/lib/sources/view-sources";
import { useProgress } from "./use-progress";

export type Snapshot = { readonly after: number; readonly sources: SourceView[] };
type Live = {
  sources: SourceView[];
  withdrawn: SourceView[];
  connected: boolean;
  add: (receipts: SourceView[]) => void;
};

/** The space's sources: the server's snapshot, kept current by the event stream from where that was taken. */
export function useLiveSources(spaceId: string, snapshot: Snapshot): Live {
  const router = useRouter();
  const [known, setKnown] = useState(() => new Map(snapshot.sources.map((source) => [source.id, source])));
  const connected = useProgress(spaceId, snapshot.after, ({ id, idle, sources }) => {
    setKnown((before) => new Map([...before, ...sources.map((source) => [source.id, source] as const)]));
    // The navigation's topics and the estimates may have changed.
    if (idle && id > snapshot.after) router.refresh();
  });
  // The stream may be ahead of a receipt, so what it said stays.
  const add = useCallback((receipts: SourceView[]) => {
    setKnown((before) => new Map([...receipts.map((source) => [source.id, source] as const), ...before]));
  }, []);
  const kept = [...known.values()].filter(({ erased }) => !erased);
  const withdrawn = kept.filter(
    ({ status, parentId }) => status === "withdrawn" && known.get(parentId ?? "")?.status !== "withdrawn",
  );
  return { sources: kept.filter(({ status }) => status !== "withdrawn"), withdrawn, connected, add };
}
