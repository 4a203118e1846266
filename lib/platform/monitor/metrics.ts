import { timingSafeEqual } from "node:crypto";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { AppError } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/ids";
import { log } from "../log";
import { oncePerProcess } from "../once";
import { settings } from "../settings";
import { measureInstallation } from "./measure-installation";
import { askDatabase } from "./readiness";

const ofProcess = oncePerProcess("metrics", () => {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
});

/** Prometheus's text, for a caller that has the metrics token. */
export async function answerScrape(authorization: string | null | undefined): Promise<Response> {
  checkToken(authorization ?? "");
  const measures = await askDatabase(measureInstallation()).catch((err: unknown) => {
    log().warn({ err }, "a scrape could not read the database");
    return null;
  });
  const registry = Registry.merge([ofProcess()]);
  const registers = [registry];
  new Gauge({ name: "ibid_database_up", help: "Whether the database answered.", registers }).set(measures ? 1 : 0);
  for (const { name, help, samples } of measures ?? []) {
    const options = { name, help, registers, labelNames: Object.keys(samples[0]?.[0] ?? {}) };
    const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
    for (const [labels, value] of samples) metric.inc(labels, value);
  }
  return new Response(await registry.metrics(), {
    headers: { "content-type": registry.contentType, "cache-control": "no-store" },
  });
}

function checkToken(authorization: string): void {
  const token = settings().IBID_METRICS_TOKEN;
  if (!token) throw new AppError("not_found", "Metrics are off. IBID_METRICS_TOKEN turns them on.");
  const given = /^Bearer +(.+)$/i.exec(authorization)?.[1] ?? "";
  if (timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)))) return;
  throw new AppError("unauthenticated", "Send the metrics token as “Authorization: Bearer TOKEN”.");
}
