import { pathToFileURL } from "node:url";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/base/errors";
import { line } from "@/lib/base/parse-input";
import { settings } from "@/lib/platform/settings";
import { standardTriage, type Triage } from "./triage";
import { ModeName } from "./upload";

const Verdict = z.object({ mode: ModeName, reason: line(500).optional() });

/** The operator's triage, which is handed the standard verdict too; or else the standard one. */
export async function loadTriage(): Promise<Triage> {
  const file = settings().IBID_TRIAGE;
  if (!file) return standardTriage;
  const wrong = (why: string): AppError =>
    new AppError("cannot_start", `The setting IBID_TRIAGE names a module that ${why}`);
  const { default: decide } = await import(/* turbopackIgnore: true */ pathToFileURL(file).href).catch(
    (error: unknown) => {
      throw wrong(`cannot be loaded: ${messageOf(error)}`);
    },
  );
  if (typeof decide !== "function") throw wrong("has no function as its default export.");
  return async (arrival) => {
    try {
      return Verdict.parse(await decide(arrival, standardTriage(arrival)));
    } catch (error) {
      // The file is kept, and can be read once the function is mended.
      const why = error instanceof z.ZodError ? "it did not return a mode and a reason" : messageOf(error);
      return { mode: "skip", reason: `This Ibid's triage function failed on it: ${why}` };
    }
  };
}
