"use client";

import { type ReactNode, useEffect, useRef } from "react";

/** Marks the link, among its children, whose heading was the last to be scrolled to. */
export function MarkCurrent({ children }: { children: ReactNode }): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const mark = (): void => {
      const links = [...(list.current?.querySelectorAll("a") ?? [])];
      const topOf = (link: Element): number =>
        document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.getBoundingClientRect().top ?? Infinity;
      const current = links.findLast((link) => topOf(link) < innerHeight / 4);
      for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    };
    addEventListener("scroll", mark, { passive: true });
    return () => removeEventListener("scroll", mark);
  }, []);
  return <div ref={list}>{children}</div>;
}
