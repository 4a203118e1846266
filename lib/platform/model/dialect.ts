/** What one server accepts. Compatible servers differ, and say so only by refusing. */
export type Dialect = {
  readonly format: "json_schema" | "json_object" | "text";
  /** The name under which it takes a limit on the reply's length. */
  readonly limit: "max_tokens" | "max_completion_tokens" | null;
  /** The reply's schema is spelt out in the prompt, since the server does not enforce it. */
  readonly spelt: boolean;
};

const FIRST_TRIED: Dialect = { format: "json_schema", limit: "max_tokens", spelt: false };
const known = new Map<string, Dialect>();

export function dialectOf(model: string): Dialect {
  return known.get(model) ?? FIRST_TRIED;
}

export function rememberDialect(model: string, dialect: Dialect): void {
  known.set(model, dialect);
}

/** What to try after a refusal with this message, or null when the dialect is not its cause. */
export function stepDown(dialect: Dialect, message: string): Dialect | null {
  const { format, limit } = dialect;
  if (limit && /max_(?:completion_|output_|new_)?tokens/i.test(message))
    return { ...dialect, limit: limit === "max_tokens" ? "max_completion_tokens" : null };
  if (format !== "text" && /json|schema|format|grammar|structured/i.test(message))
    return { ...dialect, format: format === "json_schema" ? "json_object" : "text", spelt: true };
  return null;
}
