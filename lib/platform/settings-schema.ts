import { z } from "zod";
import { ACCESS, TOGETHER } from "./settings-groups/access";
import { MODEL } from "./settings-groups/model";
import { READING } from "./settings-groups/reading";
import { SERVER } from "./settings-groups/server";
import { WORK } from "./settings-groups/work";

/** Every setting. docs/settings.md is generated from this, and no other module reads the environment's. */
export const Settings = z
  .object({ ...SERVER, ...ACCESS, ...READING, ...MODEL, ...WORK })
  .superRefine((values, context) => {
    if (values.IBID_EMBEDDINGS === "openai" && !values.OPENAI_API_KEY && !values.OPENAI_BASE_URL)
      context.addIssue({
        code: "custom",
        path: ["IBID_EMBEDDINGS"],
        message: "needs OPENAI_API_KEY or OPENAI_BASE_URL",
      });
    for (const names of TOGETHER) {
      const [given, missing] = [names.find((name) => values[name]), names.filter((name) => !values[name])];
      if (given && missing.length > 0)
        context.addIssue({ code: "custom", path: [given], message: `needs ${missing.join(" and ")}` });
    }
    for (const name of ["IBID_SPACE_DAILY_COST", "IBID_USER_DAILY_COST"] as const) {
      if (values[name] === undefined || (values.IBID_INPUT_PRICE ?? values.IBID_OUTPUT_PRICE) !== undefined) continue;
      context.addIssue({ code: "custom", path: [name], message: "needs IBID_INPUT_PRICE and IBID_OUTPUT_PRICE" });
    }
  });
export type Settings = z.infer<typeof Settings>;
