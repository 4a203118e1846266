import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { Line } from "@/lib/wiki/read/page";
import { CommandButton } from "../ui/command-button";
import { Link } from "../ui/link";
import { Citation, type ShownReference } from "./citations";
import { Diagram } from "./diagram";
import { type HrefOf, Runs, Text } from "./runs";
import { Unfold } from "./unfold";

export type Context = {
  readonly references: ReadonlyMap<number, ShownReference>;
  readonly hrefOf: HrefOf;
  /** The space, where the reader may correct its claims. */
  readonly correctIn?: string;
};

const SMALL_PRINT = "font-sans text-xs text-muted";

export function Sentence({ line, ...context }: Context & { line: Line }): ReactNode {
  const { references, hrefOf, correctIn } = context;
  const { label, runs, reason, superseded, claimId, cites, runsOn, layout, aside, asides = [] } = line;
  const Words = superseded || layout?.struck ? "s" : "span";
  const isDiagram = layout?.language === "mermaid" && !superseded;
  const isCode = layout?.code && !isDiagram;
  const faint = asides.filter((one) => one.aside?.isFaint);
  const toNote = (one: Line, at: number): ReactNode => (
    <span
      key={at}
      role="note"
      className={one.aside?.kind === "later" ? "said-since font-sans text-sm text-muted" : "said-since border-accent"}
    >
      <Sentence line={one} {...context} />
    </span>
  );
  const citations =
    !runsOn &&
    cites
      .map((number) => references.get(number))
      .map((reference) => reference && <Citation key={reference.number} reference={reference} />);
  return (
    <span className="statement">
      {" "}
      {label.length > 0 && (
        <span className="font-sans text-[0.9375rem] font-medium">
          <Runs runs={label} hrefOf={hrefOf} />:{" "}
        </span>
      )}
      <Words className={isCode ? "code-block" : undefined} dir={isCode ? "ltr" : undefined}>
        {isDiagram ? <Diagram code={runs.map(({ text }) => text).join("")} /> : <Runs runs={runs} hrefOf={hrefOf} />}
        {reason.length > 0 && (
          <>
            {" "}
            <i className="text-muted">Why:</i> <Runs runs={reason} hrefOf={hrefOf} />
          </>
        )}
        {isCode && citations}
      </Words>
      {!isCode && citations}
      {/* The references offer the same to keyboards and fingers. */}
      {correctIn && claimId && !aside && (
        // biome-ignore lint/a11y/useAnchorContent: it is hidden from screen readers, and drawn by CSS to keep long pages light
        <a
          href={addressOf.claim(correctIn, claimId)}
          title="Correct or hide this"
          tabIndex={-1}
          aria-hidden="true"
          className="correct-mark"
        />
      )}
      <Note line={line} {...context} />
      {asides.filter((one) => !faint.includes(one)).map(toNote)}
      {faint.length > 0 && <Unfold label="later?">{faint.map(toNote)}</Unfold>}
    </span>
  );
}

/**
 * What goes after a sentence in small print: where it lives, what became of it and, of later words, the two answers.
 * In a quoted passage it stays on the sentence's line, so that the paragraph goes on.
 */
function Note({
  line: { note, home, successor, aside, claimId, layout },
  hrefOf,
  correctIn,
}: Context & { line: Line }): ReactNode {
  const linkTo = ({ slug, title }: NonNullable<Line["home"]>): ReactNode => (
    <Link href={hrefOf(slug)} className="link-in-text">
      <Text>{title}</Text>
    </Link>
  );
  const answer = (kind: string, words: string): ReactNode => (
    <CommandButton
      tone="quiet"
      url={`${addressOf.api(correctIn ?? "")}/judgements`}
      body={{ claimId, kind, otherId: aside?.earlierId }}
    >
      {words}
    </CommandButton>
  );
  const isAsked = aside?.kind === "later" && correctIn;
  const parts = [
    home && linkTo(home),
    note,
    successor && <>see {linkTo(successor)}</>,
    isAsked && (aside.closes ? answer("completes", "So it is done") : answer("replaces", "This replaces it")),
    isAsked && answer("coexist", aside.closes ? "Still open" : "Both hold"),
  ].filter(Boolean);
  if (parts.length === 0) return null;
  return (
    <span className={layout || aside ? `${SMALL_PRINT} ms-1.5` : `${SMALL_PRINT} block`}>
      {parts.map((part, at) => (
        <span key={at}>
          {at > 0 && " · "}
          {part}
        </span>
      ))}
    </span>
  );
}
