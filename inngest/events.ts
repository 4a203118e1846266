import type { WorkKind } from "@/lib/platform/generated/enums";

/** The event that starts the function for each kind of ledger item. */
export const EVENT_OF = {
  read: "source/received",
  extract: "chunks/planned",
  resolve: "slot/disputed",
  sweep: "sweep/due",
  compile: "claims/changed",
  embed: "passages/indexed",
} as const satisfies Record<WorkKind, string>;

export type EventName = (typeof EVENT_OF)[WorkKind];

/** Ids only: everything else is in Postgres. `userId` is the space's owner. */
export type EventData = { readonly workId: string; readonly userId: string };
export type WorkEvent = { readonly name: EventName; readonly data: EventData };
