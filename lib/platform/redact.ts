const HIDDEN = "[redacted]";
/** Shorter values would be found inside ordinary words. */
const MIN_LENGTH = 4;
const WORD =
  "(?:password(?:_?hash)?|passwd|secret|token|cookie|authorization|signature|credentials?|(?:api|event|signing|private|access)[-_]?key)";
const SECRET_FIELD = new RegExp(`${WORD}$|^key$`, "i");
const SECRET_VARIABLE = /(?:PASSWORD|SECRET|TOKEN|KEY)(?:_FALLBACK)?$/;

/** The first group of each is kept. Every repetition that can fail is bounded, since errors quote what users sent. */
const PATTERNS = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /((?:cookie|authorization)\\?["']?: ?)[^\n]+/gi,
  /(\bBearer )[\w.~+/=-]{8,}/g,
  new RegExp(
    String.raw`((?:${WORD}|[?&](?:key|sig))\\?["')]? ?[:=] ?)(?:"(?:[^"\\]|\\.){0,2000}"|'[^']{0,2000}'|[^\s&,;]+)`,
    "gi",
  ),
  /(\/share\/)[\w-]{16,}/g,
  // API tokens, OpenAI's and Inngest's keys, session cookies and password hashes.
  /()(?:\bibid_[\w-]{32}|\bsk-[\w*-]{8,}|\bsignkey-[\w-]+|\beyJ[\w.-]{20,}|\$argon2[\w$=,+/]+)/g,
  // What `newSecret` makes, wherever it stands.
  /()(?<![\w-])(?=[\w-]{0,31}[A-Z])(?=[\w-]{0,31}[a-z])(?=[\w-]{0,31}[\d-])[\w-]{32}(?![\w-])/g,
];

/** Read each time, because start-up adds the secrets that it generates. */
function listKnownSecrets(): string[] {
  const secrets = Object.entries(process.env).flatMap(([name, value = ""]) => {
    if (SECRET_VARIABLE.test(name)) return [value];
    const password = value.includes("@") && URL.canParse(value) ? new URL(value).password : "";
    return [password, new URLSearchParams(`p=${password.replaceAll("+", "%2B")}`).get("p") ?? ""];
  });
  return secrets.filter(({ length }) => length >= MIN_LENGTH).sort((a, b) => b.length - a.length);
}

/** Hides this process's own secrets, and whatever has the look or the label of one. */
export function redactText(text: string, secrets: readonly string[] = listKnownSecrets()): string {
  const known = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), known);
}

/** Works on the finished line, so that it reaches every depth of every error, and leaves the line valid JSON. */
export function redactLine(line: string): string {
  const secrets = listKnownSecrets();
  const hide = (field: string, value: unknown): unknown => {
    if (SECRET_FIELD.test(field)) return HIDDEN;
    return typeof value === "string" ? redactText(value, secrets) : value;
  };
  return `${JSON.stringify(JSON.parse(line), hide)}\n`;
}
