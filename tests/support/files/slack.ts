export const ANA = "U01ANA";
export const BO = "U02BO";

/** The `ts` of a minute past nine, in UTC. */
export const stampOf = (minute: number, day = "2025-03-04") =>
  `${Date.parse(`${day}T09:00Z`) / 1000 + minute * 60}.000100`;

/** A day's file. Its messages are Ana's and a minute apart, unless they say otherwise. */
export function makeSlackDay(messages: (string | object)[], day?: string): string {
  return JSON.stringify(
    messages.map((message, at) => ({
      type: "message",
      user: ANA,
      ts: stampOf(at, day),
      ...(typeof message === "string" ? { text: message } : message),
    })),
  );
}

/** The files that describe an export with the public channel "pottery" and the private one "wages". */
export const SLACK_LISTINGS = {
  "users.json": JSON.stringify([
    { id: ANA, name: "ana", profile: { real_name: "Ana Okoro" } },
    { id: BO, name: "bo", real_name: "Bo Lind" },
  ]),
  "channels.json": JSON.stringify([{ id: "C01POT", name: "pottery" }]),
  "groups.json": JSON.stringify([{ id: "G01PAY", name: "wages" }]),
};
