/** What a session cookie holds. */
export interface SessionClaims {
  accountId: string;
  version: number;
  /** When the password was typed, in milliseconds. Renewing the cookie does not move it. */
  signedInAt?: number;
}

export type SignInResult =
  { ok: true; claims: SessionClaims } | { ok: false; reason: "wrong" | "throttled" | "stranger" | "owner" };

/** The OAuth2 application for signing in with Discord. */
export interface SignInApp {
  clientId: string;
  clientSecret: string;
  apiUrl: string;
}

/** Who a platform says is signing in, and which spaces they are in, all by its own ids. */
export interface PlatformVisitor {
  platform: string;
  user: { id: string; name: string; username: string };
  spaceIds: string[];
}

/**
 * All that the Next.js app needs from the running process. Next bundles its own copy of each module it imports,
 * so the server's code is reached through this object instead: it exists once, with one set of state.
 */
export interface WebRuntime {
  /** Serves `/api/*`. */
  handle(request: Request, session: SessionClaims | null): Promise<Response>;
  signIn(attempt: { username: string; password: string; address: string }): Promise<SignInResult>;
  signInApp(): Promise<SignInApp | null>;
  signInWithPlatform(visitor: PlatformVisitor): Promise<SignInResult>;
  /** Tells a page where to send its visitor. */
  visitor(session: SessionClaims | null): Promise<{ hasOwner: boolean; signedIn: boolean; isOwner: boolean }>;
  authSecret: string;
  publicUrl: string | undefined;
}

const KEY: unique symbol = Symbol.for("troupe.web-runtime");
const holder: typeof globalThis & { [KEY]?: WebRuntime } = globalThis;

export function publishWebRuntime(web: WebRuntime) {
  holder[KEY] = web;
}

export function webRuntime(): WebRuntime {
  const web = holder[KEY];
  if (!web)
    throw new Error(
      "The dashboard runs inside Troupe's own server. Start it with `npm start` or `npm run dev`.",
    );
  return web;
}
