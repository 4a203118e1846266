import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { addressOf } from "@/lib/base/addresses";
import type { Line } from "@/lib/wiki/read/page";
import { Link } from "../ui/link";
import { Citation, type ShownReference } from "./citations";
import { type HrefOf, Runs, Text } from "./runs";

export type Context = {
  references: readonly ShownReference[];
  hrefOf: HrefOf;
  /** The space, where the reader may correct its claims. */
  correctIn?: string;
};

export function Sentence({ line, references, hrefOf, correctIn }: Context & { line: Line }): ReactNode {
  const { label, runs, reason, note, superseded, home, successor, claimId, cites } = line;
  const Words = superseded ? "s" : "span";
  return (
    <span className="statement">
      {" "}
      {label.length > 0 && (
        <span className="font-sans text-[0.9375rem] font-medium">
          <Runs runs={label} hrefOf={hrefOf} />:{" "}
        </span>
      )}
      <Words className={superseded ? "text-muted decoration-muted/50" : undefined}>
        <Runs runs={runs} hrefOf={hrefOf} />
        {reason.length > 0 && (
          <>
            {" "}
            <i className="text-muted">Why:</i> <Runs runs={reason} hrefOf={hrefOf} />
          </>
        )}
      </Words>
      {cites
        .map((number) => references[number - 1])
        .map((reference) => reference && <Citation key={reference.number} reference={reference} />)}
      {/* The references offer the same to keyboards and fingers. */}
      {correctIn && claimId && (
        <Link
          href={addressOf.claim(correctIn, claimId)}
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
          {home && (
            <>
              <Link href={hrefOf(home.slug)} className="link-in-text">
                <Text>{home.title}</Text>
              </Link>
              {note && " · "}
            </>
          )}
          {note}
          {successor && (
            <>
              {" · see "}
              <Link href={hrefOf(successor.slug)} className="link-in-text">
                <Text>{successor.title}</Text>
              </Link>
            </>
          )}
        </span>
      )}
    </span>
  );
}
