import { useEffect, useState } from "react";

const TYPING_MS = 150;

/** The items at an address of the API. Undefined until the first have come. */
export function useItems<T>(url: string | null, waitMs = 0): T[] | undefined {
  const [found, setFound] = useState<T[]>();
  useEffect(() => {
    if (!url) return;
    const stale = new AbortController();
    const search = async (): Promise<void> =>
      setFound((await (await fetch(url, { signal: stale.signal })).json()).items ?? []);
    const timer = setTimeout(() => search().catch(() => {}), waitMs);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [url, waitMs]);
  return url ? found : undefined;
}

/** The same, fetched once typing pauses. */
export function useLookup<T>(url: string | null): T[] | undefined {
  return useItems(url, TYPING_MS);
}
