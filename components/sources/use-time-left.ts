import { useEffect, useRef, useState } from "react";
import { describeTimeLeft, type Sample } from "@/lib/sources/time-left";

/** From the pace that this page has seen. `fraction` is null while nothing is moving. */
export function useTimeLeft(fraction: number | null): string | null {
  const samples = useRef<Sample[]>([]);
  const [words, setWords] = useState<string | null>(null);
  useEffect(() => {
    if (fraction === null) samples.current = [];
    else samples.current.push({ at: Date.now(), fraction });
    setWords(describeTimeLeft(samples.current));
  }, [fraction]);
  return words;
}
