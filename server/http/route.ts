import { z } from "zod";
import type { Caller } from "../services.ts";
import type { RequestContext } from "../trpc/procedures.ts";

export const MB = 1024 * 1024;

export type Handler<Context> = (
  context: Context,
  request: Request,
  params: Record<string, unknown>,
) => Promise<Response>;

/** A route needs a session or a key unless it says `public`. */
export type Route = { method: "GET" | "POST"; path: string } & (
  | { public: true; handle: Handler<RequestContext> }
  | { public?: false; handle: Handler<RequestContext & Caller> }
);

export const id = z.uuid("That address does not hold a valid id.");

export const queryOf = (request: Request) => Object.fromEntries(new URL(request.url).searchParams);
