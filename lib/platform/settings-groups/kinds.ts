import { z } from "zod";

export const whole = (min: number, max: number): z.ZodCoercedNumber =>
  z.coerce
    .number(`must be a whole number from ${min} to ${max}`)
    .int(`must be a whole number from ${min} to ${max}`)
    .min(min, `must be at least ${min}`)
    .max(max, `must be at most ${max}`);
export const oneOf = <const T extends string>(...values: [T, ...T[]]): z.ZodEnum<{ [K in T]: K }> =>
  z.enum(values, `must be one of: ${values.join(", ")}`);
export const amount = z.coerce.number("must be a number").min(0, "must not be negative");
export const webAddress = z.url({
  protocol: /^https?$/,
  error: "must be an address that starts with http:// or https://",
});
