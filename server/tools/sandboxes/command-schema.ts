import { z } from "zod";
import { textUpTo } from "../../text.ts";

/** What the model calls a program. */
export const programName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const programSchema = z.object({
  path: textUpTo(500)
    .trim()
    .regex(/^\/.*[^/]$/, "Give the program's full path, such as /usr/bin/bc."),
  note: textUpTo(200).trim().default(""),
});

const between = (min: number, max: number) => {
  const message = `Choose a whole number from ${min} to ${max}.`;
  return z.int(message).min(min, message).max(max, message);
};

export const commandSetupSchema = z.object({
  tier: z.enum(["off", "B", "C"]),
  programs: z
    .array(programSchema)
    .max(30, "List at most 30 programs.")
    .refine(
      (programs) => new Set(programs.map(({ path }) => programName(path))).size === programs.length,
      "Two programs have the same name. Keep one of them.",
    ),
  spaceIds: z.array(z.uuid()).max(1000),
  seconds: between(1, 120).default(10),
  memoryMb: between(32, 8192).default(512),
  /** 0 until it is first saved. */
  version: z.int(),
});

export type CommandSetup = z.infer<typeof commandSetupSchema>;
export type Tier = Exclude<CommandSetup["tier"], "off">;
