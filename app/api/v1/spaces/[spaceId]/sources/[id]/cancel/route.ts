import { sourceCommand } from "@/app/api/_http/source-command";
import { cancelSource } from "@/lib/sources/retry-source";

export const POST = sourceCommand("Cancel a source's work", cancelSource);
