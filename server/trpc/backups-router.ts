import { z } from "zod";
import { deleteBackup, describeBackups, startBackup } from "../backups/manage-backups.ts";
import { procedure, router } from "./procedures.ts";

export const backupsRouter = router({
  list: procedure.query(({ ctx }) => describeBackups(ctx)),
  start: procedure.mutation(({ ctx }) => startBackup(ctx)),
  delete: procedure
    .input(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => deleteBackup(ctx, input)),
});
