import type { z } from "zod";
import type { RunSetting } from "../runs/load-run-setting.ts";
import type { Services } from "../services.ts";

/** Something that a persona can do in the middle of a reply. */
export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Returns what the model is told. A `TroupeError` is told to it too, and the run goes on. */
  run(input: Input, context: ToolContext): Promise<string>;
}

export interface ToolContext {
  services: Services;
  setting: RunSetting;
  /** What goes out with the reply. It reaches the outbox with the text, so a run that starts again sends it once. */
  enclosures: Enclosures;
  signal: AbortSignal;
}

export interface Enclosures {
  expression?: { id: string; name: string };
}
