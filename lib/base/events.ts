import { z } from "zod";

const sourceIds = z.array(z.string());
const claimIds = z.array(z.string());
const entityIds = z.array(z.string());

/** What stages tell later stages, and the progress stream. Events carry ids, never text. */
export const EVENTS = {
  "sources/received": z.object({ sourceIds }),
  "sources/progressed": z.object({ sourceIds }),
  "sources/withdrawn": z.object({ sourceIds }),
  "sources/corrected": z.object({ sourceIds }),
  "extractions/planned": z.object({ sourceId: z.string(), extractionIds: z.array(z.string()) }),
  "claims/committed": z.object({ claimIds, sourceIds }),
  "claims/reopened": z.object({ claimIds, entityIds }),
  "claims/registered": z.object({ claimIds, entityIds }),
  /** Each slot goes by the id of its dispute. */
  "slots/disputed": z.object({ slots: z.array(z.string()) }),
  "sweep/due": z.object({}),
  "claims/settled": z.object({ claimIds }),
  "articles/edited": z.object({ articleIds: z.array(z.string()), claimIds }),
  "articles/indexed": z.object({ articleIds: z.array(z.string()) }),
  "passages/indexed": z.object({}),
  "work/ended": z.object({ sourceIds }),
  "batch/interrupted": z.object({}),
} as const;

export type EventName = keyof typeof EVENTS;
export type EventData<N extends EventName> = z.infer<(typeof EVENTS)[N]>;
export type OutboxEvent = { [N in EventName]: { readonly name: N; readonly data: EventData<N> } }[EventName];
