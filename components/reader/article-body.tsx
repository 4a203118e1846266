import { Fragment, type ReactNode } from "react";
import { directionOf } from "@/lib/base/direction";
import { countOf } from "@/lib/base/format";
import { nestLines } from "@/lib/wiki/read/nest-lines";
import type { Line, PageBlock } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";
import { Scroller } from "../ui/scroller";
import type { ShownReference } from "./citations";
import { OutlineList } from "./outline-list";
import { Runs, Text } from "./runs";
import { type Context, Sentence } from "./sentence";

const directionOfLines = (lines: readonly Line[]): "ltr" | "rtl" =>
  directionOf(lines[0]?.runs.map(({ text }) => text).join("") ?? "");

type Props = Omit<Context, "references"> & {
  blocks: readonly PageBlock[];
  references: readonly ShownReference[];
  /** It is a later page of its article, so its first paragraph is no lead. */
  goesOn?: boolean;
};

export function ArticleBody({ blocks, references, goesOn, ...rest }: Props): ReactNode {
  const context = { ...rest, references: new Map(references.map((reference) => [reference.number, reference])) };
  const lead = !goesOn && blocks.find(({ kind }) => kind !== "about");
  const isLead = (block: PageBlock): boolean => block === lead && "lines" in block && !block.lines[0]?.layout;
  return blocks.map((block, index) => <Block key={index} block={block} isLead={isLead(block)} {...context} />);
}

function Block({ block, isLead, ...context }: Context & { block: PageBlock; isLead: boolean }): ReactNode {
  if (block.kind === "about")
    return (
      <p className="font-sans text-sm text-muted italic">
        <Text>{block.text}</Text>
      </p>
    );
  if (block.kind === "outline")
    return nestLines(block.lines).map((outline, at) => <OutlineList key={at} outline={outline} {...context} />);
  if (block.kind === "quote")
    return (
      <blockquote>
        <Block block={{ ...block, kind: "paragraph" }} isLead={false} {...context} />
      </blockquote>
    );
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
    const Heading = `h${block.level}` as const;
    return (
      <Heading id={block.anchor} dir="auto">
        <a href={`#${block.anchor}`} className="heading-anchor">
          <Text>{block.text}</Text>
        </a>
        {block.source && (
          <Link href={context.hrefOf(block.source.slug)} className="link font-normal">
            <Text>{block.source.title}</Text>
          </Link>
        )}
      </Heading>
    );
  }
  if (block.kind === "paragraph" || block.kind === "code" || block.kind === "picture") {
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
      <dl
        dir={directionOfLines(block.lines)}
        className="grid items-baseline gap-x-5 sm:grid-cols-[7.5rem_minmax(0,1fr)] sm:gap-y-1.5"
      >
        {block.lines.map((line, index) => (
          <Fragment key={index}>
            <dt className="font-sans text-sm text-muted max-sm:mt-2">
              <Runs runs={line.label} hrefOf={context.hrefOf} />
            </dt>
            <dd className="relative">
              <bdi>
                <Sentence line={{ ...line, label: [] }} {...context} />
              </bdi>
            </dd>
          </Fragment>
        ))}
      </dl>
    );
  }
  if (block.kind === "table") return <Table lines={block.lines} {...context} />;
  const items = block.lines.map((line, index) => (
    <li key={index} className="relative">
      <bdi>
        <Sentence line={line} {...context} />
      </bdi>
    </li>
  ));
  const dir = directionOfLines(block.lines);
  if (block.kind === "timeline")
    return (
      <details>
        <summary className="cursor-pointer font-sans text-sm text-muted hover:text-ink">
          {countOf(items.length, "more statement")}, the latest first
        </summary>
        <ul dir={dir}>{items}</ul>
      </details>
    );
  if (block.kind !== "dispute") return block.kind === "steps" ? <ol dir={dir}>{items}</ol> : <ul dir={dir}>{items}</ul>;
  return (
    <aside aria-label="Sources disagree" className="my-5 rounded-lg bg-dispute-wash px-4 pt-3.5 pb-2">
      <span className="eyebrow block text-dispute">Sources disagree</span>
      <ul dir={dir} className="my-1">
        {items}
      </ul>
    </aside>
  );
}

/** A row's citations follow its last cell. */
function Table({ lines, ...context }: Context & { lines: readonly Line[] }): ReactNode {
  return (
    <div className="relative">
      <Scroller name="Table">
        <table dir={directionOfLines(lines)}>
          <thead>
            <tr>
              {lines[0]?.cells?.map(({ column }, at) => (
                <th key={at} dir="auto">
                  <Text room={1000}>{column}</Text>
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
                      <Runs runs={runs} hrefOf={context.hrefOf} />
                    ) : (
                      <Sentence line={{ ...line, runs }} {...context} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}
