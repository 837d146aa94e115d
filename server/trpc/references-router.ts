import { z } from "zod";
import { textUpTo } from "../text.ts";
import { completePath } from "../tools/references/complete-path.ts";
import { getAllowedAddresses, saveAllowedAddresses } from "../tools/web/allowed-addresses.ts";
import {
  getSearchEngine,
  removeSearchEngine,
  saveSearchEngine,
  testSearchEngine,
} from "../tools/web/search-engine.ts";
import { allowedAddressesSchema, searchEngineSchema } from "../tools/web/web-schema.ts";
import {
  addWorkspace,
  listWorkspaces,
  removeWorkspace,
  setWorkspaceRole,
} from "../tools/workspaces/edit-workspaces.ts";
import { workspaceRoleSchema, workspaceSchema } from "../tools/workspaces/workspace-schema.ts";
import { byId, procedure, router } from "./procedures.ts";

export const webRouter = router({
  allowed: procedure.query(({ ctx }) => getAllowedAddresses(ctx)),
  saveAllowed: procedure
    .input(allowedAddressesSchema)
    .mutation(({ ctx, input }) => saveAllowedAddresses(ctx, input)),
  search: procedure.query(({ ctx }) => getSearchEngine(ctx)),
  saveSearch: procedure.input(searchEngineSchema).mutation(({ ctx, input }) => saveSearchEngine(ctx, input)),
  testSearch: procedure
    .input(searchEngineSchema)
    .mutation(({ ctx, input }) => testSearchEngine(ctx, input, ctx.signal)),
  removeSearch: procedure.mutation(({ ctx }) => removeSearchEngine(ctx)),
});

export const workspacesRouter = router({
  list: procedure.query(({ ctx }) => listWorkspaces(ctx)),
  add: procedure.input(workspaceSchema).mutation(({ ctx, input }) => addWorkspace(ctx, input)),
  setRole: procedure
    .input(byId.extend({ role: workspaceRoleSchema }))
    .mutation(({ ctx, input }) => setWorkspaceRole(ctx, input)),
  remove: procedure.input(byId).mutation(({ ctx, input }) => removeWorkspace(ctx, input)),
  complete: procedure
    .input(z.object({ chatId: z.uuid(), typed: textUpTo(2000) }))
    .query(({ ctx, input }) => completePath(ctx, input)),
});
