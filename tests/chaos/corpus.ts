import { inventName } from "../support/invent-name";

const CITIES = ["Oslo", "Lima", "Kyoto", "Perth", "Quito"];
const PEOPLE = ["Ana Okoro", "Bo Lind", "Cy Marsh"];
const PROJECTS_PER_USER = 100;

/** Project names are made so that every prompt shows whose it is. */
const projectOf = (user: number, at: number) => inventName(user * PROJECTS_PER_USER + at);

export function findUserOf(call, users: number) {
  const { articles: _known, ...asked } = call.input;
  const text = JSON.stringify(asked);
  return Array.from({ length: users }).findIndex((_, user) =>
    Array.from({ length: PROJECTS_PER_USER }).some((_, at) => text.includes(projectOf(user, at))),
  );
}

/** One user's notes, in waves. Later notes agree with earlier ones, replace their values and dispute them. */
export function makeWaves(user: number, waves: number, pick: <T>(from: T[]) => T) {
  return Array.from({ length: waves }, (_, wave) => {
    const [fresh, other] = [projectOf(user, 2 * wave), projectOf(user, 2 * wave + 1)];
    const old = projectOf(user, pick([...Array(2 * wave + 1).keys()]));
    const day = `2024-${String(wave + 1).padStart(2, "0")}`;
    const parts = [1, 2, 3, 4, 5, 6].map(
      (part) => `## Part ${part}\n\n${`${other} needs ${`more room ${part} `.repeat(100)}soon. `.repeat(3)}`,
    );
    return {
      [`${day}-03 plan.md`]: `${fresh} runs in ${pick(CITIES)}. ${pick(PEOPLE)} leads ${fresh}. ${fresh} passed check 1${wave}.`,
      [`${day}-10 update.md`]: `${old} runs in ${pick(CITIES)}. ${old} passed check 2${wave}.`,
      [`${day}-17 ours.md`]: `${other} retention is 30 days. ${fresh} passed check 1${wave}.`,
      [`${day}-17 theirs.md`]: `${other} retention is 90 days. ${other} passed check 3${wave}.`,
      ...(wave % 2 === 0 && { [`${day}-24 report.md`]: parts.join("\n\n") }),
    };
  });
}
