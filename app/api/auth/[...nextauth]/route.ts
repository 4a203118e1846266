import { handlers } from "@/app/_auth/next-auth";

export const { GET, POST } = handlers;
