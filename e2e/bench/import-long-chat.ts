import type { ImportResult } from "../../server/imports/import-schema.ts";
import { apiClient } from "../support/api-client.ts";

const REPLY = [
  "*She sets the lantern down and listens to the rain on the stage roof.* You came back after all.",
  "The **second act** needs a storm, two ladders and a goose, and we have only the ladders so far.",
  "- Oil the trapdoor\n- Find the goose",
];

/** Makes a chat of the owner's whose messages begin "Line 0.", "Line 1." and so on. Replies have Markdown. */
export async function importLongChat(url: string, key: string, size: number) {
  const api = apiClient(url, { key });
  const [home] = await api.spaces.list.query();
  const rows = Array.from({ length: size }, (_, line) => ({
    name: line % 2 === 0 ? "Ada" : "Wren",
    is_user: line % 2 === 0,
    mes: `Line ${line}. ${line % 2 === 0 ? "What happens next?" : REPLY.slice(0, 1 + (line % 3)).join("\n\n")}`,
  }));
  const response = await fetch(`${url}/api/spaces/${home?.id}/imports?name=${size}.jsonl`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: [{ user_name: "Ada", character_name: "Wren" }, ...rows]
      .map((row) => JSON.stringify(row))
      .join("\n"),
  });
  if (!response.ok) throw new Error(await response.text());
  const { id }: ImportResult = await response.json();
  return id;
}
