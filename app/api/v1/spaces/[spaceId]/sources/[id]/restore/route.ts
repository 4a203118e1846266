import { sourceCommand } from "@/app/api/_http/source-command";
import { restoreSource } from "@/lib/sources/withdraw-source";

export const POST = sourceCommand("Restore a withdrawn source", restoreSource);
