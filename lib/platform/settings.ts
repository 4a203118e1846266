import path from "node:path";
import envPaths from "env-paths";
import { AppError } from "@/lib/base/errors";
import { Settings } from "./settings-schema";

export { Settings };

let current: Settings | undefined;

export function settings(): Settings {
  current ??= parseSettings(process.env);
  return current;
}

export function parseSettings(env: Record<string, string | undefined>): Settings {
  const result = Settings.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value !== "")));
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `The setting ${issue.path.join(".")} ${issue.message}.`);
  throw new AppError("cannot_start", problems.join("\n"));
}

/** Fills in what start-up found out, for this process and for those that it starts. */
export function amendSettings(values: Record<string, string>): void {
  Object.assign(process.env, values);
  current = undefined;
}

/** Whether a setting was given, rather than left to its default. */
export function isSet(name: keyof Settings): boolean {
  return Boolean(process.env[name]);
}

export function dataFolder(): string {
  return path.resolve(settings().IBID_DATA_DIR ?? envPaths("ibid", { suffix: "" }).data);
}

/** A file that ships with Ibid. */
export function packagePath(...parts: string[]): string {
  return path.join(/* turbopackIgnore: true */ process.env.IBID_ROOT ?? process.cwd(), ...parts);
}

export type Compiler = "model" | "extractive";

export function configuredCompiler(): Compiler {
  return settings().OPENAI_API_KEY || settings().OPENAI_BASE_URL ? "model" : "extractive";
}

export function configuredModel(): string | null {
  return configuredCompiler() === "model" ? settings().IBID_MODEL : null;
}

export function configuredEngine(): "inngest" | "embedded" {
  return settings().IBID_ENGINE ?? (hasInngestServer() ? "inngest" : "embedded");
}

export function hasInngestServer(): boolean {
  const { INNGEST_EVENT_KEY, INNGEST_DEV } = settings();
  return Boolean(INNGEST_EVENT_KEY) || !/^(0|false|)$/.test(INNGEST_DEV ?? "");
}
