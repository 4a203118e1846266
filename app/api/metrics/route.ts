import { answerScrape } from "@/lib/platform/monitor/metrics";
import { openRoute } from "../_http/route";

export const GET = openRoute({ summary: "Metrics for Prometheus", media: "text/plain" }, ({ request }) =>
  answerScrape(request.headers.get("authorization")),
);
