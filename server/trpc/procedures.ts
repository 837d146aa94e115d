import { initTRPC, TRPCError } from "@trpc/server";
import superjson from "superjson";
import { z } from "zod";
import type { Actor } from "../accounts/actor.ts";
import { requireOpenToKey } from "../api-keys/open-to-keys.ts";
import { watchCall } from "../audit/watch-call.ts";
import { explainError, notSignedIn } from "../http/explain-error.ts";
import type { Services } from "../services.ts";

export interface RequestContext extends Services {
  actor: Actor | null;
  /** Aborts when the caller goes away. */
  signal: AbortSignal;
}

const t = initTRPC
  .context<RequestContext>()
  .meta<{ public: true }>()
  .create({ transformer: superjson, isDev: false });

/** The one place where a service's error becomes an answer. */
const explained = t.procedure.use(async ({ ctx, next }) => {
  const result = await next();
  if (result.ok) return result;
  const { trpcCode, message } = explainError(result.error.cause ?? result.error, ctx.log);
  throw new TRPCError({ code: trpcCode, message });
});

export const router = t.router;

/** Needs a session or a key. What the caller may then do is for the service to check. */
export const procedure = explained.use(async ({ ctx, next, type, path, getRawInput }) => {
  const { actor } = ctx;
  if (!actor) throw notSignedIn();
  requireOpenToKey(actor, path);
  const audit =
    type === "mutation" ? await watchCall({ ...ctx, actor }, path, await getRawInput()) : undefined;
  const result = await next({ ctx: { actor } });
  if (result.ok) await audit?.(result.data);
  return result;
});

export const publicProcedure = explained.meta({ public: true });

export const byId = z.object({ id: z.uuid() });
export const bySpace = z.object({ spaceId: z.uuid() });
export const byVersion = byId.extend({ version: z.int() });
