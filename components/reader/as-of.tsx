import type { ReactNode } from "react";
import { formatDay } from "@/lib/base/format";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { Link } from "../ui/link";

export function AsOfButton({ asOf }: { asOf?: string }): ReactNode {
  return (
    <>
      <button type="button" popoverTarget="as-of" className="link-in-text cursor-pointer">
        As of…
      </button>
      <form
        id="as-of"
        popover="auto"
        className="m-auto items-end gap-2 rounded-xl border border-rule bg-paper p-5 text-ink shadow-lg backdrop:bg-[#0004] open:flex"
      >
        <Field label="Read this page as of" name="asOf" type="date" required defaultValue={asOf} />
        <Button type="submit" tone="primary">
          Show
        </Button>
      </form>
    </>
  );
}

export function AsOfNotice({ asOf, isEmpty, href }: { asOf: string; isEmpty: boolean; href: string }): ReactNode {
  return (
    <p role="status" className="mb-5 rounded-lg bg-wash px-4 py-3 text-sm">
      {isEmpty
        ? `No source had said anything of this by ${formatDay(asOf)}.`
        : `This is what held on ${formatDay(asOf)}.`}{" "}
      <Link href={href} className="link-in-text">
        Back to now
      </Link>
    </p>
  );
}
