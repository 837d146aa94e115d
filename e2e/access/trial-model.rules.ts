import type { Rules } from "./rule.ts";

export const rules: Rules = () => ({
  "trialModel.get": ["owner"],
  "trialModel.install": ["owner"],
  "trialModel.discard": ["owner"],
});
