import { AsyncLocalStorage } from "node:async_hooks";

/** Aborted when the work or the request in hand is no longer wanted, so that a model stops writing for nobody. */
export const cancellation = new AsyncLocalStorage<AbortSignal>();
