"use client";

import { useRouter } from "next/navigation";
import { type MouseEvent, type ReactNode, useEffect, useRef, useTransition } from "react";
import { LoadingBar } from "../ui/link";

/** Tailwind's `xl`, from which there is room for both. */
const WIDE = "(min-width: 80rem)";

/** On a wide screen, a citation in here opens its source beside the article. Otherwise it is the plain link that it was. */
export function OpenBeside({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const [isLoading, load] = useTransition();
  const open = (event: MouseEvent): void => {
    const citation = (event.target as Element).closest<HTMLAnchorElement>("a[data-citation]");
    if (!citation || event.ctrlKey || event.metaKey || event.shiftKey || !matchMedia(WIDE).matches) return;
    event.preventDefault();
    const query = new URLSearchParams(location.search);
    query.set("source", citation.pathname.split("/").at(-1) ?? "");
    for (const [name, value] of new URLSearchParams(citation.search)) query.set(name, value);
    load(() => router.push(`?${query}`, { scroll: false }));
  };
  return (
    <div className="reading" onClickCapture={open}>
      {children}
      {isLoading && <LoadingBar />}
    </div>
  );
}

/** Scrolls its marked passage into view, and leaves the article where it is. Give each passage its own key. */
export function PassageScroller({ children }: { children: ReactNode }): ReactNode {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const mark = box.current?.querySelector<HTMLElement>("mark");
    if (mark) box.current?.scrollTo(0, mark.getBoundingClientRect().top - innerHeight / 3);
  }, []);
  return (
    <section
      ref={box}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
      tabIndex={0}
      aria-label="Its text"
      className="grow overflow-y-auto px-6 pb-10 -outline-offset-2 [&_.reading]:text-base"
    >
      {children}
    </section>
  );
}
