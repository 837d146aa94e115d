import {
  importJournal,
  journalBatchSchema,
  openLocalServer,
  serverNameSchema,
} from "../memory/imported/import-journal.ts";
import { indexServer, searchServer, serverSearchSchema } from "../memory/imported/search-server.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const journalRouter = router({
  openServer: procedure.input(serverNameSchema).mutation(({ ctx, input }) => openLocalServer(ctx, input)),
  import: procedure.input(journalBatchSchema).mutation(({ ctx, input }) => importJournal(ctx, input)),
  index: procedure.input(bySpace).mutation(({ ctx, input }) => indexServer(ctx, input)),
  // A mutation only so that the query travels in the body: it can be longer than an address may be.
  search: procedure.input(serverSearchSchema).mutation(({ ctx, input }) => searchServer(ctx, input)),
});
