import { documents } from "../../db/schema/index.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, chatId }) => {
  const content = Buffer.from("No running.");
  const fresh = async (deletedAt?: Date) => {
    const [{ id }] = await t.db
      .insert(documents)
      .values({ spaceId, kind: "document", title: "Rules", state: "ready", content, deletedAt })
      .returning();
    return { id };
  };
  const { id } = await fresh();
  const file = () => ({ query: { name: "rules.txt" }, body: crypto.randomUUID() });
  const upload = await t.request(`/api/chats/${chatId}/attachments?name=a.txt`, {
    method: "POST",
    body: "Hi",
  });
  const uploaded = { id: (await upload.json()).id };
  return {
    "documents.list": ["moderator", { spaceId }],
    "documents.chunks": ["moderator", { id }],
    "documents.update": [
      "admin",
      async () => ({ ...(await fresh()), version: 1, title: "Laws", channelId: null, personaId: null }),
    ],
    "documents.retry": ["admin", { id }],
    "documents.delete": ["admin", () => fresh()],
    "documents.restore": ["admin", () => fresh(new Date())],
    "POST /api/spaces/:id/documents": ["admin", () => ({ params: { id: spaceId }, ...file() })],
    "POST /api/documents/:id/file": ["admin", async () => ({ params: await fresh(), ...file() })],
    "GET /api/documents/:id/file": ["moderator", { params: { id } }],
    "attachments.discard": ["self", { id: crypto.randomUUID() }],
    "POST /api/chats/:id/attachments": ["nobody", { params: { id: chatId }, ...file() }],
    "GET /api/attachments/:id": ["nobody", { params: uploaded }],
  };
};
