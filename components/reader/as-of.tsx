import type { ReactNode } from "react";
import { withQuery } from "@/lib/base/addresses";
import { formatDay } from "@/lib/base/format";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { Link } from "../ui/link";

const DAYS_OFFERED = 8;

/** `days` are those of the article's sources, in order: the only ones on which it can have changed. */
type Props = { href: string; asOf?: string; days: string[] };

export function AsOfButton({ href, asOf, days }: Props): ReactNode {
  return (
    <>
      <button type="button" popoverTarget="as-of" data-shortcut="d" className="link-in-text cursor-pointer">
        As of…
      </button>
      <form key={asOf} id="as-of" popover="auto" className="sheet m-auto w-[min(22rem,calc(100vw-1.5rem))] p-5">
        <div className="flex items-end gap-2">
          <Field label="Read this page as of" name="asOf" type="date" required defaultValue={asOf} autoFocus />
          <Button type="submit" tone="primary">
            Show
          </Button>
        </div>
        {days.length > 0 && <p className="eyebrow mt-5 mb-2">Days of its sources</p>}
        <div className="grid grid-cols-2 gap-1.5">
          {days.slice(-DAYS_OFFERED).map((day) => (
            <Link key={day} href={withQuery(href, { asOf: day })} className="link">
              {formatDay(day)}
            </Link>
          ))}
        </div>
      </form>
    </>
  );
}

export function AsOfNotice({ asOf, isEmpty, href }: { asOf: string; isEmpty: boolean; href: string }): ReactNode {
  return (
    <p role="status" className="sticky top-2 z-10 mb-5 rounded-lg border border-rule bg-wash px-4 py-3 text-sm">
      {isEmpty
        ? `No source had said anything of this by ${formatDay(asOf)}.`
        : `This is what held on ${formatDay(asOf)}.`}{" "}
      <Link href={href} className="link-in-text">
        Back to now
      </Link>
    </p>
  );
}
