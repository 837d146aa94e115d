import { z } from "zod";
import type { Caller } from "../services.ts";
import type { RequestContext } from "../trpc/procedures.ts";

export const MB = 1024 * 1024;

export type Handler<Context> = (
  context: Context,
  request: Request,
  params: Record<string, unknown>,
) => Promise<Response>;

interface Lasting {
  /** Asks again, for an answer that goes on for long. */
  isStillSignedIn(): Promise<boolean>;
}

/** A route needs a session or a key unless it says `public`. */
export type Route = { method: "GET" | "POST"; path: string } & (
  | { public: true; handle: Handler<RequestContext> }
  | { public?: false; handle: Handler<RequestContext & Caller & Lasting> }
);

export const id = z.uuid("That address does not hold a valid id.");

export const queryOf = (request: Request) => Object.fromEntries(new URL(request.url).searchParams);
