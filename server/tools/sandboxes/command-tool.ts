import { z } from "zod";
import type { Queryable } from "../../../db/database.ts";
import { TroupeError } from "../../errors.ts";
import { fenced } from "../fence.ts";
import type { Listing } from "../listing.ts";
import type { Tool, ToolContext } from "../tool.ts";
import { type CommandSetup, programName } from "./command-schema.ts";
import { loadCommandSetup, requireProgram } from "./command-setup.ts";
import { MAX_OUTPUT_BYTES, runProgram } from "./run-program.ts";
import { createSlots } from "./slots.ts";
import { tierProblem } from "./tier-problem.ts";

const WAITING_MS = 30_000;
const inSlot = createSlots(2, 8);

const argument = z
  .string()
  .max(20_000)
  .refine((text) => !text.includes("\0"), "An argument cannot hold a NUL.");

interface Input {
  program: string;
  args?: string[];
  stdin?: string;
}

const isOn = ({ tier, programs, spaceIds }: CommandSetup, spaceId: string) =>
  tier !== "off" && programs.length > 0 && spaceIds.includes(spaceId);

export async function commandListing(db: Queryable): Promise<Listing> {
  const setup = await loadCommandSetup(db);
  const { tier, programs, seconds } = setup;
  const notes = programs.filter(({ note }) => note).map(({ path, note }) => `${programName(path)}: ${note}`);
  const tool: Tool<Input> = {
    name: "run_command",
    description: [
      "Runs a program, without a shell, in an empty folder. Returns its output. Images that it writes there are posted.",
      ...notes,
    ].join("\n"),
    input: z.object({
      program: z.enum(programs.map(({ path }) => programName(path))),
      args: z.array(argument).max(64).optional(),
      stdin: z.string().max(100_000).optional(),
    }),
    // In tier C nothing outlasts the call, but the tier may be another by the time that a run is taken up again.
    sideEffects: true,
    timeLimitMs: seconds * 1000 + WAITING_MS,
    run: (input, context) => inSlot(context.signal, () => run(input, context)),
  };
  return {
    tool,
    label: "Run a program",
    help:
      tier === "C"
        ? "Runs a program from the owner's list, cut off from the network and from Troupe's files."
        : "Runs a program from the owner's list. In tier B it is not isolated from this machine's files or network.",
    risk: "high",
    tier: tier === "off" ? undefined : tier,
    policy: "ask",
    caller: "owner",
    decider: "owner",
    reserved: "guarded",
    offered: ({ conversation }) => isOn(setup, conversation.spaceId),
    needs: "It is off here. The owner chooses a tier, programs and servers under Advanced.",
    problem: async ({ dataDir }, signal) => (tier === "off" ? null : tierProblem(tier, dataDir, signal)),
  };
}

async function run({ program, args = [], stdin }: Input, { services, setting, signal }: ToolContext) {
  // Read again, because the call may have waited.
  const setup = await loadCommandSetup(services.db);
  const { tier, seconds, memoryMb } = setup;
  const path = setup.programs.find((one) => programName(one.path) === program)?.path;
  if (tier === "off" || !path || !isOn(setup, setting.conversation.spaceId)) {
    throw new TroupeError("forbidden", "The owner no longer allows that program here.");
  }
  const { dataDir } = services.config;
  const problem = await tierProblem(tier, dataDir, signal);
  if (problem) throw new TroupeError("unavailable", `${problem} Nothing was run.`);
  await requireProgram(path);

  const limits = { tier, seconds, memoryMb, dataDir };
  const { output, status, stoppedBy, images } = await runProgram({ path, args, stdin }, limits, signal);
  const stops = {
    time: `ran for more than ${seconds} s`,
    memory: `needed more than ${memoryMb} MB of memory`,
    output: `printed more than ${MAX_OUTPUT_BYTES} bytes`,
    processes: "started too many processes",
    files: "wrote too much to its folder",
  };
  const lines = [
    stoppedBy
      ? `The program was stopped: it ${stops[stoppedBy]}.`
      : `The program ended with status ${status}.`,
    output.trim() ? fenced("Its output follows.", output) : "It printed nothing.",
  ];
  return { text: lines.join("\n"), images };
}
