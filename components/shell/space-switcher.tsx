"use client";

import { Check, ChevronsUpDown } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { SpaceView } from "@/lib/access/spaces";
import { addressOf } from "@/lib/base/addresses";
import { LAST_SPACE_COOKIE } from "@/lib/base/headers";
import { NewSpace } from "../account/new-space";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { NavLink } from "./nav-link";
import { Wordmark } from "./wordmark";

const YEAR_SECONDS = 365 * 86_400;

export function SpaceSwitcher({
  space,
  spaces,
  isAdmin,
}: {
  space: SpaceView;
  spaces: SpaceView[];
  isAdmin: boolean;
}): ReactNode {
  useEffect(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
    document.cookie = `${LAST_SPACE_COOKIE}=${space.id}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  }, [space.id]);
  return (
    <>
      <button
        type="button"
        popoverTarget="spaces"
        aria-label={`Switch space: ${space.name}`}
        className="flex cursor-pointer items-center gap-2 rounded-md px-2.5 py-1.5 text-start hover:bg-rule/50"
      >
        <span className="min-w-0 grow">
          <Wordmark className="text-2xl" />
          <span className="block truncate text-muted">{space.name}</span>
        </span>
        <ChevronsUpDown size={16} className="shrink-0 text-muted" />
      </button>
      <div id="spaces" popover="auto" className="sheet start-3 top-20 max-h-[70dvh] w-72 p-1.5 backdrop:bg-transparent">
        <ul aria-label="Your spaces">
          {spaces.map(({ id, name, role }) => (
            <li key={id}>
              <NavLink href={addressOf.space(id)}>
                <Check size={15} className={`shrink-0 ${id === space.id ? "" : "invisible"}`} />
                <span className="grow truncate">{name}</span>
                <span className="text-xs font-normal">{role}</span>
              </NavLink>
            </li>
          ))}
        </ul>
        <div className="mt-1.5 grid justify-items-start gap-2.5 border-t border-rule px-2.5 pt-3 pb-2">
          <NewSpace tone="link" />
          <Link
            href={addressOf.members(space.id)}
            className="link font-medium"
            onClick={() => document.getElementById("spaces")?.hidePopover()}
          >
            Members
          </Link>
          {isAdmin && (
            <Link href="/admin" className="link font-medium">
              Administration
            </Link>
          )}
          <Button tone="link" onClick={() => document.querySelector<HTMLDialogElement>("#shortcuts")?.showModal()}>
            Keyboard shortcuts
          </Button>
        </div>
      </div>
    </>
  );
}
