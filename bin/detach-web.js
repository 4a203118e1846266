import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * Turbopack imports each external package by a hashed name, through a link into this checkout's node_modules.
 * npm packs no links, so the imports get back the packages' own names, which resolve wherever Ibid is installed.
 * @param {string} folder
 * @returns {void}
 */
export function detachWeb(folder) {
  const links = path.join(folder, "node_modules");
  if (!existsSync(links)) return;
  const aliases = readdirSync(links).flatMap((name) =>
    name.startsWith("@") ? readdirSync(path.join(links, name)).map((inner) => `${name}/${inner}`) : name,
  );
  const names = aliases.map((alias) => {
    const name = readlinkSync(path.join(links, alias)).replace(/^.*?node_modules\//, "");
    if (!alias.startsWith(`${name}-`))
      throw new Error(`The web app needs ${name}, which is no dependency of Ibid's own.`);
    return { alias, name };
  });
  const server = path.join(folder, "server");
  for (const file of readdirSync(server, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".js"),
  )) {
    const code = readFileSync(path.join(server, file), "utf8");
    const detached = names.reduce((rest, { alias, name }) => rest.replaceAll(alias, name), code);
    if (detached !== code) writeFileSync(path.join(server, file), detached);
  }
  rmSync(links, { recursive: true });
}
