import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { getOverview } from "../installation/overview.ts";
import { accountsRouter, setupRouter } from "./accounts-router.ts";
import { botsRouter } from "./bots-router.ts";
import { chatRouter } from "./chat-router.ts";
import { modelsRouter } from "./models-router.ts";
import { personasRouter } from "./personas-router.ts";
import { procedure, router } from "./procedures.ts";
import { runsRouter } from "./runs-router.ts";
import { settingsRouter, spacesRouter } from "./spaces-router.ts";

export const appRouter = router({
  accounts: accountsRouter,
  bots: botsRouter,
  chat: chatRouter,
  models: modelsRouter,
  overview: procedure.query(({ ctx }) => getOverview(ctx)),
  personas: personasRouter,
  runs: runsRouter,
  settings: settingsRouter,
  setup: setupRouter,
  spaces: spacesRouter,
});

export type AppRouter = typeof appRouter;
export type RouterInputs = inferRouterInputs<AppRouter>;
export type RouterOutputs = inferRouterOutputs<AppRouter>;
