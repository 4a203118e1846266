import { Fragment, type ReactNode } from "react";
import { directionOf } from "@/lib/base/direction";
import { describePlace } from "@/lib/base/places";
import type { TextWindow } from "@/lib/documents/find-window";
import { type Block, parseMarkdown } from "@/lib/documents/markdown/blocks";
import { isWebAddress } from "@/lib/documents/markdown/disarm";
import { plainText } from "@/lib/documents/markdown/flatten";
import type { Inline, Leaf, Span } from "@/lib/documents/markdown/inlines";
import { Diagram } from "../reader/diagram";
import { Picture } from "../reader/picture";
import { Scroller } from "../ui/scroller";

const TAG_OF = { strong: "strong", emphasis: "em", strike: "s" } as const;

/** No prose that an editor has wrapped has so many lines to a paragraph. */
const MANY_LINES = 30;
const MOST_PADDED = 8;

/** A log, a table's rows, a transcript's turns or a form's fields, which would be unreadable if their lines ran together. */
function isLines(paragraph: string): boolean {
  const [, ...lines] = paragraph.trim().split("\n");
  return lines.length >= MANY_LINES || lines.every((line) => /^(?:\||[^:]{1,40}:\** )/.test(line));
}

type Props = Pick<TextWindow, "text" | "places" | "pictures"> & { passage: Span };

/** A source's Markdown with one passage marked. Its HTML shows as text, and only pictures that Ibid keeps are fetched. */
export function SourceText({ text, passage, places, pictures }: Props): ReactNode {
  let isAnchored = false;

  const leaf = ({ text: words, start, end }: Leaf): ReactNode => {
    if (end <= passage.start || start >= passage.end) return words;
    const isVerbatim = words.length === end - start;
    const [from, to] = isVerbatim ? [Math.max(0, passage.start - start), passage.end - start] : [0, words.length];
    const id = isAnchored ? undefined : "passage";
    isAnchored = true;
    return (
      <>
        {words.slice(0, from)}
        <mark id={id} className="scroll-mt-[30dvh] outline-none">
          {words.slice(from, to)}
        </mark>
        {words.slice(to)}
      </>
    );
  };

  /** A picture or a diagram has no words to mark. */
  const anchor = ({ start }: Span, figure: ReactNode): ReactNode => {
    if (isAnchored || start < passage.start || start >= passage.end) return figure;
    isAnchored = true;
    return (
      <span id="passage" className="scroll-mt-[30dvh] outline-none">
        {figure}
      </span>
    );
  };

  const inline = (node: Inline, isLinked = false): ReactNode => {
    if ("text" in node) return node.kind === "code" ? <code>{leaf(node)}</code> : leaf(node);
    if (node.kind === "image") {
      const picture = pictures.get(node.href ?? "") ?? { fault: "missing" };
      return anchor(node, <Picture picture={picture} alt={plainText(node.children)} isLinked={isLinked} />);
    }
    const children = inlines(node.children, isLinked || isWebAddress(node.href ?? ""));
    if (node.kind === "link") {
      if (!node.href || !isWebAddress(node.href)) return children;
      return (
        <a href={node.href.replace(/^<|>$/g, "")} rel="noreferrer nofollow" className="link-in-text">
          {children}
        </a>
      );
    }
    const Tag = TAG_OF[node.kind];
    return <Tag>{children}</Tag>;
  };
  const inlines = (nodes: readonly Inline[], isLinked = false): ReactNode =>
    nodes.length === 1 && nodes[0]
      ? inline(nodes[0], isLinked)
      : nodes.map((node) => <Fragment key={node.start}>{inline(node, isLinked)}</Fragment>);

  const block = (node: Block): ReactNode => {
    const direction = directionOf(text.slice(node.start, node.start + 200));
    switch (node.kind) {
      case "heading": {
        const Heading = `h${Math.min(6, node.depth + 1)}` as "h2";
        return <Heading dir="auto">{inlines(node.inlines)}</Heading>;
      }
      case "paragraph":
        return (
          <p dir="auto" className={isLines(text.slice(node.start, node.end)) ? "whitespace-pre-line" : undefined}>
            {inlines(node.inlines)}
          </p>
        );
      case "code":
        if (node.language === "mermaid") return <p>{anchor(node, <Diagram code={node.text} />)}</p>;
        return (
          <Scroller name="Code">
            <pre className="w-max min-w-full">{node.text}</pre>
          </Scroller>
        );
      case "quote":
        return <blockquote dir={direction}>{blocks(node.blocks)}</blockquote>;
      case "list": {
        const items = node.items.map((item, index) => (
          <li
            key={index}
            value={item.number}
            style={item.checked === null ? undefined : { listStyleType: item.checked ? '"☑ "' : '"☐ "' }}
          >
            {blocks(item.blocks)}
          </li>
        ));
        return node.items[0]?.number === undefined ? (
          <ul dir={direction}>{items}</ul>
        ) : (
          <ol dir={direction}>{items}</ol>
        );
      }
      case "table": {
        // Empty cells that end a row complete its rule, but a wide table's would swell the page.
        const width = Math.min(node.rows[0]?.cells.length ?? 0, MOST_PADDED);
        const rows = node.rows.map(({ start, cells }, row) => {
          const Cell = row === 0 ? "th" : "td";
          return (
            <tr key={start}>
              {Array.from({ length: Math.max(cells.length, width) }, (_, column) => (
                <Cell key={column}>{inlines(cells[column] ?? [])}</Cell>
              ))}
            </tr>
          );
        });
        return (
          <Scroller name="Table">
            <table dir={direction}>
              <tbody>{rows}</tbody>
            </table>
          </Scroller>
        );
      }
      case "rule":
        return <hr />;
    }
  };
  const blocks = (nodes: readonly Block[]): ReactNode =>
    nodes.map((node) => <Fragment key={node.start}>{block(node)}</Fragment>);

  const nodes = parseMarkdown(text);
  // A transcript's times are in its text already.
  const breaks = places.filter(({ time }) => !time);
  return (
    <div className="reading">
      {nodes.map((node, index) => {
        const place = breaks.findLast(({ start }) => start <= node.start && start > (nodes[index - 1]?.start ?? -1));
        return (
          <Fragment key={node.start}>
            {place && (
              <div className="eyebrow mt-8 flex items-center gap-3 after:h-px after:grow after:bg-rule">
                {describePlace(place)}
              </div>
            )}
            {block(node)}
          </Fragment>
        );
      })}
    </div>
  );
}
