import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const filesNamed = (name: string) =>
  readdirSync("app", { recursive: true }).filter((file) => path.basename(file) === name && !/(^|\/)_/.test(file));
const addressOf = (file: string) => `/${path.dirname(file)}`.replace(/\/\(\w+\)|\.$/g, "");

/** Every page, as Next spells its address. */
export const listPages = () => filesNamed("page.tsx").map(addressOf);

/** Every method of every route, such as "GET /api/health". */
export function listRoutes() {
  return filesNamed("route.ts").flatMap((file) => {
    const exported =
      readFileSync(`app/${file}`, "utf8").match(
        /^export (?:const \w+|(?:async )?function \w+|(?:const )?\{[^}]*\})/gm,
      ) ?? [];
    return exported
      .join()
      .match(/\b(?:GET|POST|PUT|PATCH|DELETE)\b/g)
      .map((method) => `${method} ${addressOf(file)}`);
  });
}

/** The id of every server action in the build, by name. */
export function listActions(): Record<string, string> {
  const { node } = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
  return Object.fromEntries(Object.entries(node).map(([id, { exportedName }]) => [exportedName, id]));
}
