import { afterAll, beforeAll } from "vitest";
import { startEngine } from "@/inngest/engine";
import { openDatabase } from "./scratch-database";

export { compile, newSpace, receive, untilIdle } from "./scratch-database";

/** A real Postgres for this test file, and the embedded dispatcher if asked for. */
export function withDatabase({ dispatcher = false } = {}) {
  let close: Awaited<ReturnType<typeof openDatabase>>;
  let engine: Awaited<ReturnType<typeof startEngine>> | undefined;
  beforeAll(async () => {
    close = await openDatabase();
    if (dispatcher) engine = await startEngine("embedded");
  });
  afterAll(async () => {
    await engine?.stop();
    await close();
  });
}
