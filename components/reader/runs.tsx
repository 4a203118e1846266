import { Fragment, type ReactNode } from "react";
import { clip } from "@/lib/base/fit-page";
import { abridge } from "@/lib/base/format";
import { type PageLink, type Run, toRuns, withoutBackticks } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";
import { Picture } from "./picture";

/** An article's address for this reader: a member's, a guest's, or one of an earlier day. */
export type HrefOf = (slug: string) => string;

export function Runs({ runs, hrefOf }: { runs: readonly Run[]; hrefOf?: HrefOf }): ReactNode {
  return runs.map(({ text, code, strong, struck, picture, link, href }, index) => {
    if (picture) return <Picture key={index} picture={picture} alt={text} />;
    if (struck)
      return (
        <s key={index} title="Struck out in the source" className="text-muted">
          {text}
        </s>
      );
    if (code) return <code key={index}>{text}</code>;
    if (strong) return <strong key={index}>{text}</strong>;
    if (href)
      return (
        <a key={index} href={href} rel="noopener noreferrer nofollow ugc" className="link-in-text">
          {text}
        </a>
      );
    if (!link || !hrefOf) return <Fragment key={index}>{text}</Fragment>;
    return (
      <span key={index} className="has-card">
        <Link href={hrefOf(link.slug)} className="link-in-text">
          {text}
        </Link>
        <Preview {...link} />
      </span>
    );
  });
}

/** Its words are drawn from attributes, so that they are no part of the sentence to anything that reads its text. */
function Preview({ title, summary }: PageLink): ReactNode {
  if (!summary) return null;
  return (
    <span
      dir="auto"
      data-title={withoutBackticks(title)}
      data-summary={withoutBackticks(abridge(summary, 240))}
      className="card before:block before:font-semibold before:content-[attr(data-title)] after:content-[attr(data-summary)]"
    />
  );
}

/** Enough for the longest sentence of ordinary prose. */
export const TEXT_ROOM = 4000;

/** A title, summary or quote, with its code set as code. It is cut short where it would add more than `room` bytes to the page. */
export function Text({ children, room = TEXT_ROOM }: { children: string; room?: number }): ReactNode {
  return <Runs runs={toRuns(clip(children, room))} />;
}
