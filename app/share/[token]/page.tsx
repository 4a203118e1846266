import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { orNotFound } from "@/app/_auth/visitor";
import { Contents } from "@/components/reader/contents";
import { GuestArticle } from "@/components/reader/guest-article";
import { Column } from "@/components/shell/column";
import { Wordmark } from "@/components/shell/wordmark";
import { withoutBackticks } from "@/lib/wiki/read/page";
import { getSharedPage } from "@/lib/wiki/shares";

type Props = PageProps<"/share/[token]">;

const load = cache((token: string) => orNotFound(getSharedPage(token)));

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: withoutBackticks((await load((await params).token)).title), robots: { index: false } };
}

export default async function SharedArticle({ params }: Props): Promise<ReactNode> {
  const page = await load((await params).token);
  return (
    <main>
      <Column aside={<Contents page={page} />}>
        <GuestArticle page={page} />
        <footer className="mt-14 border-t border-rule pt-4 text-sm text-muted">
          Shared from <Wordmark className="text-base text-ink" /> Every sentence cites the words it came from.
        </footer>
      </Column>
    </main>
  );
}
