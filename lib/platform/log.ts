import pino, { type Logger } from "pino";
import { oncePerProcess } from "./once";
import { settings } from "./settings";

export const log: () => Logger = oncePerProcess("log", () =>
  pino({ level: settings().IBID_LOG_LEVEL }, process.stderr),
);
