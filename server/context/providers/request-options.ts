import type { Preset } from "../preset/preset-schema.ts";
import type { Samplers } from "./model-rules.ts";

/** What `normalise` needs besides the items. It is plain JSON. */
export interface RequestOptions {
  samplers?: Samplers;
  /** The words that the reply starts from. */
  prefill?: string;
  /** Only Claude gets the prefill, as with the prefill setting of a preset. */
  prefillOnlyFor?: "claude";
  /** How a preset wants system messages and turns to be sent. Absent means Troupe's own way. */
  postProcessing?: Preset["postProcessing"];
}
