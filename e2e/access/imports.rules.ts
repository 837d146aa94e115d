import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, personaId }) => {
  const book = JSON.stringify({ entries: { 0: { key: ["tide"], content: "The tide turns at noon." } } });
  const imported = async (body: string): Promise<string> => {
    const response = await t.request(`/api/spaces/${spaceId}/imports`, { method: "POST", body });
    return (await response.json()).id;
  };
  const upload = { params: { id: spaceId }, body: book };
  return {
    "POST /api/spaces/:id/imports/preview": ["admin", upload],
    "POST /api/spaces/:id/imports": ["admin", upload],
    "GET /api/spaces/:id/export": ["admin", { params: { id: spaceId } }],
    "GET /api/personas/:id/export": ["admin", { params: { id: personaId }, query: { format: "json" } }],
    "GET /api/presets/:id/export": ["admin", { params: { id: await imported('{"temperature":1}') } }],
    "GET /api/lorebooks/:id/export": ["admin", { params: { id: await imported(book) } }],
  };
};
