import type { Rules } from "./rule.ts";

export const rules: Rules = ({ spaceId }) => ({
  "embeddings.state": ["moderator", { spaceId }],
  "embeddings.get": ["owner"],
  "embeddings.choose": ["owner", { choice: "off", version: 1 }],
  "embeddings.retry": ["owner"],
});
