import { z } from "zod";
import { fenced } from "../fence.ts";
import type { Listing } from "../listing.ts";
import type { Tool } from "../tool.ts";
import { runJavascript, SCRIPT_LIMITS } from "./run-javascript.ts";

const { seconds, memoryMb, maxOutput } = SCRIPT_LIMITS;

const STOPS = {
  time: `The script was stopped: it ran for more than ${seconds} seconds.`,
  memory: `The script was stopped: it needed more than ${memoryMb} MB of memory.`,
  output: `The script was stopped: it printed more than ${maxOutput} characters.`,
};

const tool: Tool<{ code: string }> = {
  name: "run_javascript",
  description:
    "Runs JavaScript for exact sums, dates or text work. Returns what it logs and its last value. No network, files, imports or timers.",
  input: z.object({ code: z.string().max(20_000) }),
  async run({ code }, { signal }) {
    const { output, stoppedBy } = await runJavascript(code, signal);
    const printed = output.trim()
      ? fenced("The script's output follows.", output)
      : "The script printed nothing.";
    return stoppedBy ? { text: `${STOPS[stoppedBy]}\n${printed}`, failed: true } : printed;
  },
};

export const JAVASCRIPT: Listing = {
  tool,
  label: "Run JavaScript",
  help: `Works things out with a small script. It cannot reach files or the network, and is stopped after ${seconds} seconds or ${memoryMb} MB.`,
  risk: "low",
  tier: "A",
  policy: "allow",
};
