import sharp from "sharp";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const body = await sharp({ create: { width: 8, height: 8, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
  const uploaded = await t.request(`/api/spaces/${spaceId}/avatars`, { method: "POST", body });
  const avatar = await uploaded.json();
  const persona = { name: "Juggler" };
  const { id } = await t.api.personas.create.mutate({ spaceId, persona });
  return {
    "personas.list": ["member", { spaceId }],
    "personas.get": ["admin", { id }],
    "personas.create": ["admin", { spaceId, persona: { name: "Fiddler" } }],
    "personas.update": ["admin", { id, version: 1, persona }],
    "personas.duplicate": ["admin", { id, spaceId }],
    "personas.nameProblems": ["self", { name: "Clyde" }],
    "personas.adoptCardFaces": ["admin", { id }],
    "personas.versions": ["admin", { id }],
    "personas.version": ["admin", { id, version: 1 }],
    "personas.restoreVersion": ["admin", { id, version: 2, from: 1 }],
    "personas.delete": ["admin", { id }],
    "personas.restore": ["admin", { id }],
    "POST /api/spaces/:id/avatars": ["admin", { params: { id: spaceId }, body }],
    "GET /api/avatars/:id": ["member", { params: { id: avatar.id } }],
  };
};
