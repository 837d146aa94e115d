import type { Preset } from "../preset/preset-schema.ts";
import type { Samplers } from "./model-rules.ts";

/** What `normalise` needs besides the items. It is plain JSON. */
export interface RequestOptions {
  samplers?: Samplers;
  /** The words that the reply starts from. Where the items hold a prefill, that is used instead. */
  prefill?: string;
  /** How a preset wants its system messages and turns to be sent. */
  postProcessing?: Preset["postProcessing"];
}
