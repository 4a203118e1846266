import { sourceCommand } from "@/app/api/_http/source-command";
import { reprocess } from "@/lib/claims/plan/reprocess";

export const POST = sourceCommand("Read a source again", reprocess);
