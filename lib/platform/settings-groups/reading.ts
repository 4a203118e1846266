import { z } from "zod";
import { amount, whole } from "./kinds";

const Range = z.union([z.literal("all"), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

export const READING = {
  IBID_MAX_FILE_MB: whole(1, 100).default(50).describe("The largest source that is read, in megabytes."),
  IBID_TRIAGE: z
    .string()
    .optional()
    .describe("The path of a JavaScript module whose default export [decides each file's mode](sources.md#triage)."),
  IBID_ALLOW_ADDRESSES: z
    .string()
    .optional()
    .transform((list) => list?.split(/[\s,]+/).filter(Boolean))
    .refine(
      (list = []) => list.every((entry) => Range.safeParse(entry).success),
      "must list IP addresses or ranges such as 10.0.0.0/8, or the word all",
    )
    .describe(
      "Private addresses that URL sources may be fetched from: addresses and ranges such as `10.2.0.0/16`, with commas between, or `all`.",
    ),
  IBID_REFRESH_HOURS: amount.default(24).describe("How often URL sources are checked for changes. `0` turns that off."),
};
