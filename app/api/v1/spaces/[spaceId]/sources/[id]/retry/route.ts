import { sourceCommand } from "@/app/api/_http/source-command";
import { retrySource } from "@/lib/sources/retry-source";

export const POST = sourceCommand("Retry a source's failed work", retrySource);
