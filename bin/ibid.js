#!/usr/bin/env node
import "./tune-v8.js";
import { ensureBuilt, root } from "./build.js";

process.env.IBID_ROOT = root;
process.env.NEXT_TELEMETRY_DISABLED = "1";
process.env.CHECKPOINT_DISABLE = "1";
process.setSourceMapsEnabled(true);
await ensureBuilt("program");
await import(new URL("../dist/main.js", import.meta.url).href);
