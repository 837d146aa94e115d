import type { Listing } from "../../tools/listing.ts";
import { forgetFactTool } from "./forget-fact-tool.ts";
import { saveFactTool } from "./save-fact-tool.ts";

const WITH_MEMORY = {
  risk: "low",
  policy: "allow",
  offered: ({ settings }) => settings.memory,
  needs: "It needs memory to be on in the settings.",
} satisfies Partial<Listing>;

export const FACT_TOOLS: Listing[] = [
  {
    ...WITH_MEMORY,
    tool: saveFactTool,
    label: "Save a fact",
    help: "Saves or updates what people tell it about themselves or the server.",
  },
  {
    ...WITH_MEMORY,
    tool: forgetFactTool,
    label: "Forget a fact",
    help: "Forgets a fact when the person that it came from asks. Moderators can bring it back.",
  },
];
