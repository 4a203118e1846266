import { pathToFileURL } from "node:url";
import { packagePath } from "@/lib/platform/settings";

export async function buildWeb(): Promise<void> {
  // By its path, because it finds the package from where its own file lies.
  const builder: typeof import("../bin/build.js") = await import(pathToFileURL(packagePath("bin/build.js")).href);
  await builder.ensureBuilt("web");
}
