import {
  BookOpen,
  Files,
  Gauge,
  Gavel,
  HeartPulse,
  History,
  Inbox,
  ListChecks,
  Menu,
  MessageCircleQuestion,
  Quote,
  Settings,
  Waypoints,
} from "lucide-react";
import type { ReactNode } from "react";
import type { SpaceView } from "@/lib/access/spaces";
import { addressOf } from "@/lib/base/addresses";
import type { TopicName } from "@/lib/wiki/read/list-articles";
import { Palette } from "../search/palette";
import { Button } from "../ui/button";
import { INPUT_CLASS } from "../ui/field";
import { Link } from "../ui/link";
import { NavLink } from "./nav-link";
import { Wordmark } from "./wordmark";

const PLACES = [
  ["space", BookOpen, "Master index"],
  ["ask", MessageCircleQuestion, "Ask"],
  ["changes", History, "What changed"],
  ["decisions", Gavel, "Decisions"],
  ["actions", ListChecks, "Actions"],
  ["claims", Quote, "Claims"],
  ["graph", Waypoints, "Graph"],
  ["review", Inbox, "Review"],
  ["sources", Files, "Sources"],
  ["health", HeartPulse, "Health"],
  ["usage", Gauge, "Usage"],
  ["settings", Settings, "Settings"],
] as const;

type Props = {
  space: SpaceView;
  spaces: SpaceView[];
  topics: TopicName[];
  /** How many things wait for review. */
  waiting: number;
  userName: string;
  signOut: () => Promise<void>;
  children: ReactNode;
};

export function Shell({ space, spaces, topics, waiting, userName, signOut, children }: Props): ReactNode {
  const others = spaces.filter(({ id }) => id !== space.id);
  return (
    <div className="lg:ps-64">
      <a href="#content" className="fixed start-3 -top-20 z-30 rounded-md bg-paper px-3 py-2 text-sm focus:top-3">
        Skip to content
      </a>
      <header className="flex items-center justify-between border-b border-rule px-5 py-2.5 lg:hidden print:hidden">
        <Wordmark className="text-xl" />
        <Button popoverTarget="navigation">
          <Menu size={16} /> Menu
        </Button>
      </header>
      <nav
        id="navigation"
        popover="auto"
        aria-label="Wiki"
        className="h-dvh w-64 flex-col gap-4 border-e border-rule bg-wash p-4 text-sm text-ink backdrop:bg-[#0007] open:flex lg:flex print:hidden"
      >
        <Link href={addressOf.space(space.id)} className="px-2.5 pt-1">
          <Wordmark className="text-2xl" />
          <span className="mt-0.5 block truncate text-muted">{space.name}</span>
        </Link>
        <form action={addressOf.search(space.id)}>
          <input
            type="search"
            name="q"
            required
            aria-label="Search"
            placeholder="Search (Ctrl-K)"
            className={INPUT_CLASS}
          />
        </form>
        <div className="-m-1 min-h-0 grow overflow-y-auto p-1">
          {PLACES.map(([place, Icon, label]) => (
            <NavLink key={place} href={addressOf[place](space.id)}>
              <Icon size={16} className="text-muted" /> <span className="grow">{label}</span>
              {place === "review" && waiting > 0 && (
                <span className="rounded-full bg-dispute-wash px-1.5 text-xs font-medium text-dispute tabular-nums">
                  {waiting}
                </span>
              )}
            </NavLink>
          ))}
          {topics.length > 0 && <p className="eyebrow mt-6 mb-1.5 px-2.5">Topics</p>}
          {topics.map(({ slug, title, size }) => (
            <NavLink key={slug} href={addressOf.topic(space.id, slug)}>
              <span className="grow truncate">{title}</span>
              <span className="text-xs text-muted tabular-nums">{size}</span>
            </NavLink>
          ))}
          {others.length > 0 && <p className="eyebrow mt-6 mb-1.5 px-2.5">Other spaces</p>}
          {others.map(({ id, name }) => (
            <NavLink key={id} href={addressOf.space(id)}>
              <span className="truncate">{name}</span>
            </NavLink>
          ))}
        </div>
        <form action={signOut} className="flex items-center justify-between gap-3 border-t border-rule px-2.5 pt-3">
          <Link href="/account" title="Your account" className="truncate font-medium hover:underline">
            {userName}
          </Link>
          <button type="submit" className="shrink-0 cursor-pointer text-muted hover:text-ink">
            Sign out
          </button>
        </form>
      </nav>
      <Palette spaceId={space.id} />
      <main id="content">{children}</main>
    </div>
  );
}
