import { readdirSync, readFileSync } from "node:fs";

/** How many living processes have this word, which the test made up, on their command line. Linux only. */
export const runningWith = (word: string) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return Number(pid) > 0 && readFileSync(`/proc/${pid}/cmdline`, "latin1").includes(word);
    } catch {
      return false;
    }
  }).length;
