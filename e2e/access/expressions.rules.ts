import sharp from "sharp";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const body = await sharp({ create: { width: 8, height: 8, channels: 3, background: "gold" } })
    .png()
    .toBuffer();
  const path = `/api/spaces/${spaceId}/expressions?name=Bow&emotion=thanks&description=A+bow`;
  const { id } = await (await t.request(path, { method: "POST", body })).json();
  const expression = { name: "Wave", link: "https://example.com/wave.gif" };
  return {
    "expressions.list": ["admin", { spaceId }],
    "expressions.view": ["member", { id }],
    "expressions.addLink": ["admin", { spaceId, expression }],
    "expressions.update": ["admin", { id, version: 1, changes: { emotion: "respect" } }],
    "expressions.clearRejection": ["admin", { id }],
    "expressions.delete": ["admin", { id }],
    "expressions.restore": ["admin", { id }],
    "expressions.startLabelling": ["admin", { spaceId, ids: [] }],
    "expressions.stopLabelling": ["admin", { spaceId }],
    "POST /api/spaces/:id/expressions": ["admin", { params: { id: spaceId }, query: { name: "Nod" }, body }],
    "GET /api/expressions/:id/picture": ["member", { params: { id } }],
  };
};
