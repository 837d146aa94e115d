import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  // Turned off, so that nothing is started or asked.
  const target = { kind: "http", url: t.model.url } as const;
  const server = { name: "Almanac", spaceId, target, enabled: false };
  const onOwnNetwork = { ...server, target: { ...target, privateNetwork: true } };
  const { id } = await t.api.mcp.add.mutate(server);
  const owners = { id: (await t.api.mcp.add.mutate(onOwnNetwork)).id };
  const spare = { id: (await t.api.mcp.add.mutate(server)).id };
  return {
    "mcp.list": ["admin", { spaceId }],
    "mcp.add": ["admin", server],
    "mcp.add, for all servers": ["owner", { ...server, spaceId: null }],
    "mcp.add, on a private network": ["owner", onOwnNetwork],
    "mcp.add, as a program": ["owner", { ...server, target: { kind: "stdio", command: "true" } }],
    "mcp.update": ["admin", { id, version: 1, server }],
    "mcp.update, to a private network": ["owner", { id, version: 1, server: onOwnNetwork }],
    "mcp.update, the owner's": ["owner", { ...owners, version: 1, server }],
    "mcp.test": ["admin", { id }],
    "mcp.test, the owner's": ["owner", owners],
    "mcp.remove": ["admin", spare],
    "mcp.remove, the owner's": ["owner", owners],
  };
};
