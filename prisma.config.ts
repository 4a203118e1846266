import { defineConfig } from "prisma/config";

// DATABASE_URL matters only to `prisma migrate`; Ibid applies the migrations itself at start-up.
export default defineConfig({
  schema: "prisma/schema",
  migrations: { path: "prisma/migrations" },
  datasource: { url: process.env.DATABASE_URL ?? "postgresql://localhost/ibid" },
});
