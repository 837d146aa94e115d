import { type Draft, draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { quoted } from "../text/as-data.ts";
import { listing } from "./listing.ts";

export function serverInfo({ input: { server } }: Scene): Draft[] {
  if (!server) return [];
  const description = server.description?.trim()
    ? ` Its description: ${quoted(server.description, 1000)}`
    : "";
  return [draft("KNOWLEDGE_SERVER_INFO", `You belong to the server ${quoted(server.name)}.${description}`)];
}

export function serverMemories({ input }: Scene): Draft[] {
  return listing(
    "KNOWLEDGE_SERVER_MEMORIES",
    "What you remember about this server:",
    input.serverMemories ?? [],
  );
}

export function conditioning({ input }: Scene): Draft[] {
  const entries = (input.conditioning ?? []).map(({ kind, text, sources }) => ({
    text: `${kind === "reward" ? "Do more of this" : "Do less of this"}: ${text}`,
    sources,
  }));
  return listing("CONDITIONING", "Feedback on your earlier replies:", entries);
}
