import type { ReactNode } from "react";
import { Wordmark } from "@/components/shell/wordmark";

export default function EntryLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center px-5 py-12">
      <Wordmark className="text-5xl" />
      <p className="mt-3 mb-10 font-serif text-lg text-muted">
        Your team’s notes, compiled into a wiki in which every sentence cites the words it came from.
      </p>
      <div className="grid gap-4 text-sm [&_h1]:text-lg [&_h1]:font-semibold">{children}</div>
    </main>
  );
}
