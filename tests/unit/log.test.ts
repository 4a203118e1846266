import { afterEach, expect, test, vi } from "vitest";
import { newId } from "@/lib/base/ids";
import { log, logConsole } from "@/lib/platform/log";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function lineOf(write: () => void) {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  write();
  return String(stderr.mock.lastCall[0]);
}

test.each([
  "connect to postgresql://ibid:hunter2@db:5432/ibid failed",
  "GET https://example.test/feed?page=2&access_token=hunter2&x=1",
  "GET https://example.test/feed?key=hunter2",
  "sent Authorization: Basic hunter2",
  "sent Bearer hunter2hunter2",
  "cookie: theme=dark; authjs.session-token=hunter2",
  'Invalid invocation: { data: { passwordHash: "a hunter2", name: "Ana" } }',
  'Unexpected body {"email":"a@b.test","password":"correct \\" hunter2"}',
  "Key (token)=(hunter2) already exists.",
  "Incorrect API key provided: sk-proj-hunter2",
  "GET /share/hunter2hunter2hunter2",
  `no such row: ibid_${"hunter2".padEnd(32, "x")}`,
  `Failing row contains (1, ${"hunter2".padEnd(32, "X")})`,
  "hash $argon2id$v=19$m=19456,t=2,p=1$c2FsdA$hunter2",
])("%s is redacted in a message, a cause and a stack", (text) => {
  const err = new Error("It failed.", { cause: new AggregateError([new Error(text)], text) });
  const line = lineOf(() => log().error({ err, deep: [{ detail: text }] }, text));
  expect(line).not.toContain("hunter2");
  expect(JSON.parse(line).msg).toContain("[redacted]");
});

test("the process's own secrets are hidden with no label, and so is any field named for one", () => {
  vi.stubEnv("OPENAI_API_KEY", 'plain"hunter1');
  vi.stubEnv("DATABASE_URL", "postgresql://ibid:p%40hunter2@db/ibid");
  const err = Object.assign(new Error('plain"hunter1, p@hunter2 and p%40hunter2 were refused'), {
    request: { headers: { "set-cookie": ["hunter3"], "X-Api-Key": "hunter4" }, body: { newPassword: "hunter5" } },
  });
  expect(lineOf(() => log().error({ err }))).not.toContain("hunter");
});

test("ids, counts and causes stay readable", () => {
  const fields = { workId: `read:${newId()}`, sourceId: newId(), inputTokens: 12 };
  const line = lineOf(() =>
    log().warn({ ...fields, err: new Error("connect ECONNREFUSED 127.0.0.1:5432") }, "held up"),
  );
  expect(JSON.parse(line)).toMatchObject({
    ...{ ...fields, level: "warn", msg: "held up" },
    err: { message: "connect ECONNREFUSED 127.0.0.1:5432", stack: expect.stringContaining("log.test.ts") },
  });
});

test("what a library prints becomes a redacted line", () => {
  for (const level of ["warn", "error"]) vi.spyOn(console, level);
  logConsole();
  expect(JSON.parse(lineOf(() => console.error("[auth]", { password: "hunter2" })))).toMatchObject({
    level: "error",
    msg: "[auth] { password: [redacted] }",
  });
});
