import { sandboxTimes } from "./sandbox-time.ts";

console.log("\nSandbox tiers, median of 11 in ms");
console.table(await sandboxTimes());
