import { newKeySchema } from "../api-keys/key-schema.ts";
import { createKey, listKeys, revokeKey } from "../api-keys/manage-keys.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

export const apiKeysRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listKeys(ctx, input)),
  create: procedure.input(newKeySchema).mutation(({ ctx, input }) => createKey(ctx, input)),
  revoke: procedure.input(byId).mutation(({ ctx, input }) => revokeKey(ctx, input)),
});
