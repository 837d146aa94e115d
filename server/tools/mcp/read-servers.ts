import { mcpServers } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { isOwners, servesSpace } from "./mcp-server.ts";

/** Of the owner's servers, an admin learns only that they are there. Nobody gets a secret's value. */
export async function listServers({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  const servers = await db
    .select()
    .from(mcpServers)
    .where(servesSpace(spaceId))
    .orderBy(mcpServers.createdAt);
  return servers.map((server) => {
    const { id, name, enabled, version, checkedAt, problem, target, secrets } = server;
    const manages = actor.isOwner || !isOwners(server);
    return {
      ...{ id, name, enabled, version, checkedAt },
      spaceId: server.spaceId,
      kind: target.kind,
      toolCount: server.tools.length,
      problem: problem && (manages ? problem : "It did not answer. Tell the owner of this installation."),
      setup: manages ? { target, secretNames: secrets.map(({ name }) => name) } : null,
    };
  });
}
