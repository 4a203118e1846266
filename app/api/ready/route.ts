import { checkReadiness } from "@/lib/platform/monitor/readiness";
import { openRoute } from "../_http/route";

export const GET = openRoute({ summary: "Whether this process should be sent requests" }, checkReadiness);
