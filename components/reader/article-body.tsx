import { Pencil } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { Line, PageBlock } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";
import { Citation, type ShownReference } from "./citations";
import { Runs, Text } from "./runs";

type Context = { references: readonly ShownReference[]; spaceId?: string; canCorrect?: boolean };

export function ArticleBody({ blocks, ...context }: Context & { blocks: readonly PageBlock[] }): ReactNode {
  return blocks.map((block, index) => <Block key={index} block={block} isLead={index === 0} {...context} />);
}

function Block({ block, isLead, ...context }: Context & { block: PageBlock; isLead: boolean }): ReactNode {
  if (block.kind === "notice")
    return (
      <p
        className={
          block.warns
            ? "rounded-md bg-dispute-wash px-3 py-2 font-sans text-sm text-dispute"
            : "font-sans text-xs text-muted"
        }
      >
        {block.text}
      </p>
    );
  if (block.kind === "note" || block.kind === "rewrite") {
    return block.lines.map((line, index) => (
      <p
        key={index}
        dir="auto"
        className={`relative whitespace-pre-line ${block.kind === "note" ? "border-s-2 border-rule bg-wash px-4 py-2.5" : ""}`}
      >
        <Sentence line={line} {...context} />
      </p>
    ));
  }
  if (block.kind === "heading") {
    const Heading = block.level === 2 ? "h2" : "h3";
    return (
      <Heading id={block.anchor} dir="auto">
        <Text>{block.text}</Text>
      </Heading>
    );
  }
  if (block.kind === "paragraph") {
    return (
      <p dir="auto" className={isLead ? "relative text-xl leading-relaxed" : "relative"}>
        {block.lines.map((line, index) => (
          <Fragment key={index}>
            <Sentence line={line} {...context} />{" "}
          </Fragment>
        ))}
      </p>
    );
  }
  if (block.kind === "facts") {
    return (
      <dl className="grid items-baseline gap-x-5 sm:grid-cols-[7.5rem_minmax(0,1fr)] sm:gap-y-1.5">
        {block.lines.map((line, index) => (
          <Fragment key={index}>
            <dt className="font-sans text-sm text-muted max-sm:mt-2">
              <Runs runs={line.label} spaceId={context.spaceId} />
            </dt>
            <dd dir="auto" className="relative">
              <Sentence line={{ ...line, label: [] }} {...context} />
            </dd>
          </Fragment>
        ))}
      </dl>
    );
  }
  if (block.kind === "table") return <Table lines={block.lines} {...context} />;
  const items = block.lines.map((line, index) => (
    <li key={index} dir="auto" className="relative">
      <Sentence line={line} {...context} />
    </li>
  ));
  if (block.kind !== "dispute") return block.kind === "steps" ? <ol>{items}</ol> : <ul>{items}</ul>;
  return (
    <aside aria-label="Sources disagree" className="my-5 rounded-lg bg-dispute-wash px-4 pt-3.5 pb-2">
      <span className="eyebrow block text-dispute">Sources disagree</span>
      <ul className="my-1">{items}</ul>
    </aside>
  );
}

/** A row's citations follow its last cell. */
function Table({ lines, ...context }: Context & { lines: readonly Line[] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {lines[0]?.cells?.map(({ column }, at) => (
            <th key={at} dir="auto">
              <Text>{column}</Text>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ cells = [], ...line }, row) => (
          <tr key={row}>
            {cells.map(({ runs }, at) => (
              <td key={at} dir="auto">
                {at < cells.length - 1 ? (
                  <Runs runs={runs} spaceId={context.spaceId} />
                ) : (
                  <Sentence line={{ ...line, runs }} {...context} />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Sentence({ line, references, spaceId, canCorrect }: Context & { line: Line }): ReactNode {
  const { label, runs, reason, note, superseded, home, successor, claimId, cites } = line;
  const Words = superseded ? "s" : "span";
  return (
    <span className="statement">
      {" "}
      {label.length > 0 && (
        <span className="font-sans text-[0.9375rem] font-medium">
          <Runs runs={label} spaceId={spaceId} />:{" "}
        </span>
      )}
      <Words className={superseded ? "text-muted decoration-muted/50" : undefined}>
        <Runs runs={runs} spaceId={spaceId} />
        {reason.length > 0 && (
          <>
            {" "}
            <i className="text-muted">Why:</i> <Runs runs={reason} spaceId={spaceId} />
          </>
        )}
      </Words>
      {cites
        .map((number) => references[number - 1])
        .map((reference) => reference && <Citation key={reference.number} reference={reference} />)}
      {/* The references offer the same to keyboards and fingers. */}
      {canCorrect && spaceId && claimId && (
        <Link
          href={addressOf.claim(spaceId, claimId)}
          title="Correct this"
          tabIndex={-1}
          aria-hidden="true"
          className="correct-mark"
        >
          <Pencil size={13} />
        </Link>
      )}
      {(note || home) && (
        <span className="block font-sans text-xs text-muted">
          {home && spaceId && (
            <>
              <Link href={addressOf.article(spaceId, home.slug)} className="link-in-text">
                <Text>{home.title}</Text>
              </Link>
              {note && " · "}
            </>
          )}
          {note}
          {successor && spaceId && (
            <>
              {" · see "}
              <Link href={addressOf.article(spaceId, successor.slug)} className="link-in-text">
                <Text>{successor.title}</Text>
              </Link>
            </>
          )}
        </span>
      )}
    </span>
  );
}
