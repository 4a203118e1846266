import { Fragment, type ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import { type Run, toRuns } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";

/** Without a space, as for guests, nothing is a link. */
export function Runs({ runs, spaceId }: { runs: readonly Run[]; spaceId?: string }): ReactNode {
  return runs.map(({ text, code, strong, link }, index) => {
    if (code) return <code key={index}>{text}</code>;
    if (strong) return <strong key={index}>{text}</strong>;
    if (!link || !spaceId) return <Fragment key={index}>{text}</Fragment>;
    return (
      <Link key={index} href={addressOf.article(spaceId, link.slug)} className="link-in-text">
        {text}
      </Link>
    );
  });
}

/** A title, summary or quote, with its code set as code. */
export function Text({ children }: { children: string }): ReactNode {
  return <Runs runs={toRuns(children)} />;
}
