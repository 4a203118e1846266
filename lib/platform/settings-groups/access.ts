import { z } from "zod";
import { oneOf } from "./kinds";

export const ACCESS = {
  AUTH_SECRET: z
    .string()
    .min(32, "must be at least 32 characters")
    .optional()
    .describe("Encrypts session cookies. Generated into the data folder when unset."),
  IBID_SIGNUP: oneOf("open", "invite")
    .default("open")
    .describe("With `invite`, only the first account can sign up. The first account is the administrator."),
};
