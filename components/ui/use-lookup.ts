import { useEffect, useState } from "react";

const TYPING_MS = 150;

/** The items at an address of the API, fetched once typing pauses. Undefined until the first have come. */
export function useLookup<T>(url: string | null): T[] | undefined {
  const [found, setFound] = useState<T[]>();
  useEffect(() => {
    if (!url) return;
    const stale = new AbortController();
    const search = async (): Promise<void> =>
      setFound((await (await fetch(url, { signal: stale.signal })).json()).items ?? []);
    const timer = setTimeout(() => search().catch(() => {}), TYPING_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [url]);
  return url ? found : undefined;
}
