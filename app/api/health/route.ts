import { checkHealth } from "@/lib/platform/monitor/readiness";
import { openRoute } from "../_http/route";

export const GET = openRoute({ summary: "Whether Ibid can take work" }, checkHealth);
