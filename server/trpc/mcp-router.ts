import { addServer, removeServer, testServer, updateServer } from "../tools/mcp/edit-servers.ts";
import { mcpServerSchema } from "../tools/mcp/mcp-schema.ts";
import { listServers } from "../tools/mcp/read-servers.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const mcpRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listServers(ctx, input)),
  add: procedure.input(mcpServerSchema).mutation(({ ctx, input }) => addServer(ctx, input, ctx.signal)),
  update: procedure
    .input(byVersion.extend({ server: mcpServerSchema }))
    .mutation(({ ctx, input }) => updateServer(ctx, input, ctx.signal)),
  test: procedure.input(byId).mutation(({ ctx, input }) => testServer(ctx, input, ctx.signal)),
  remove: procedure.input(byId).mutation(({ ctx, input }) => removeServer(ctx, input)),
});
