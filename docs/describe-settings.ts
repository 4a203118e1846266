import { parseSettings, Settings } from "@/lib/platform/settings";

export function describeSettings(): string {
  const defaults: Record<string, unknown> = parseSettings({});
  const rows = Object.entries(Settings.shape).map(([name, { description }]) => {
    return `| \`${name}\` | ${defaults[name] !== undefined ? `\`${defaults[name]}\`` : ""} | ${description} |`;
  });
  return `# Settings

<!-- Generated from lib/platform/settings-groups by \`npm run docs\`. -->

Ibid reads these environment variables at start-up. A wrong value stops it with a message that names
the variable. An empty value counts as unset.

| Variable | Default | Meaning |
| --- | --- | --- |
${rows.join("\n")}
`;
}
