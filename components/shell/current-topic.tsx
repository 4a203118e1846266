"use client";

import { useEffect, useSyncExternalStore } from "react";
import type { TopicName } from "@/lib/wiki/read/list-articles";

type Topic = Omit<TopicName, "size">;

let current: Topic | null = null;
const listeners = new Set<() => void>();

function show(topic: Topic | null): void {
  current = topic;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Tells the navigation, which is drawn above the page and outlasts it, which topic the article is in. */
export function CurrentTopic({ slug, title }: Topic): null {
  useEffect(() => {
    show({ slug, title });
    return () => show(null);
  }, [slug, title]);
  return null;
}

export function useCurrentTopic(): Topic | null {
  return useSyncExternalStore(
    subscribe,
    () => current,
    () => null,
  );
}
