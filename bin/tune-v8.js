import { setFlagsFromString } from "node:v8";

// Prisma's query compiler is WebAssembly with huge functions. At V8's usual budget every process spends two seconds
// of CPU on optimising them after its first query; at this one, only code that stays hot is optimised.
const FLAG = "--wasm-tiering-budget=2000000000";

setFlagsFromString(FLAG);
// Forked processes inherit these.
process.execArgv.push(FLAG);
