/** Next calls this once, as the web process starts. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") (await import("@/lib/platform/log")).logConsole();
}
