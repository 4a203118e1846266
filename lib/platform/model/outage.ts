import { AppError } from "@/lib/base/errors";

export type Wait = {
  readonly seconds: number;
  /** "waiting": the breaker or the server said to wait. "request": this request looks to be the cause, not the server. */
  readonly cause: "waiting" | "server" | "request";
};

/** The model gave no answer, and the work pauses. Only what the request itself caused uses up an attempt. */
export class Outage extends AppError {
  constructor(
    message: string,
    readonly wait: Wait,
  ) {
    super("model_unavailable", message);
  }
}
