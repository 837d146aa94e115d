import { listExceptions, listTools } from "../tools/policies/list-tools.ts";
import { ruleScopeSchema, setPolicySchema } from "../tools/policies/rule-schema.ts";
import { setPolicy } from "../tools/policies/set-policy.ts";
import { commandSetupSchema } from "../tools/sandboxes/command-schema.ts";
import { getCommandSetup, saveCommandSetup } from "../tools/sandboxes/command-setup.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const toolsRouter = router({
  list: procedure.input(ruleScopeSchema).query(({ ctx, input }) => listTools(ctx, input, ctx.signal)),
  exceptions: procedure.input(bySpace).query(({ ctx, input }) => listExceptions(ctx, input)),
  setPolicy: procedure.input(setPolicySchema).mutation(({ ctx, input }) => setPolicy(ctx, input)),
  commands: procedure.query(({ ctx }) => getCommandSetup(ctx, ctx.signal)),
  saveCommands: procedure
    .input(commandSetupSchema)
    .mutation(({ ctx, input }) => saveCommandSetup(ctx, input, ctx.signal)),
});
