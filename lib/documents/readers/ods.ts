import { type Draft, Refused } from "./draft";

export function read(): Draft {
  throw new Refused("Files of this type are not supported.", "skipped");
}
