import { configuredCompiler, configuredEngine, settings } from "@/lib/platform/settings";

export function describeCompiler(): string {
  return configuredCompiler() === "model" ? `model (${settings().IBID_MODEL})` : "extractive (no model is configured)";
}

export function describeSetup(database: string): string {
  return [`  Compiler  ${describeCompiler()}`, `  Engine    ${configuredEngine()}`, `  Database  ${database}`].join(
    "\n",
  );
}

/** Call it before the private cluster fills in DATABASE_URL. It never shows a password. */
export function describeDatabase(folder: string): string {
  const { DATABASE_URL } = settings();
  return DATABASE_URL ? `${new URL(DATABASE_URL).host}${new URL(DATABASE_URL).pathname}` : `private, in ${folder}`;
}
