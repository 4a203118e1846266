import { format } from "node:util";
import pino, { type Logger } from "pino";
import { oncePerProcess } from "./once";
import { redactLine, redactText } from "./redact";
import { settings } from "./settings";

export const log: () => Logger = oncePerProcess("log", () =>
  pino(
    {
      level: settings().IBID_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      hooks: { streamWrite: redactLine },
    },
    process.stderr,
  ),
);

/** For the web process, where only libraries use the console: their complaints become log lines. */
export function logConsole(): void {
  for (const level of ["warn", "error"] as const) console[level] = (...parts) => log()[level](format(...parts));
}

/** For commands, whose messages are for a person and stay plain text. */
export function redactConsole(): void {
  for (const level of ["warn", "error"] as const) {
    const write = console[level];
    console[level] = (...parts) => write(redactText(format(...parts)));
  }
}
