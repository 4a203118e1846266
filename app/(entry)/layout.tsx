import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { findVisitor } from "@/app/_auth/visitor";
import { Wordmark } from "@/components/shell/wordmark";

export default async function EntryLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  if (await findVisitor()) redirect("/");
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center px-5 py-12">
      <Wordmark className="text-5xl" />
      <p className="mt-3 mb-10 font-serif text-lg text-muted">
        Your team’s notes, compiled into a wiki in which every sentence cites the words it came from.
      </p>
      {children}
    </main>
  );
}
