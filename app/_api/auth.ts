import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { z } from "zod";
import { type SessionClaims, webRuntime } from "@/server/web-runtime.ts";
import { atBrowsersAddress } from "./at-browsers-address.ts";
import { discordProvider } from "./discord-provider.ts";
import { Refusal } from "./refusal.ts";

const credentialsSchema = z.object({ username: z.string(), password: z.string() });
const claimsSchema = z.object({ accountId: z.uuid(), version: z.int(), signedInAt: z.number().optional() });
const holderSchema = z.object({ claims: claimsSchema });

const claimsIn = (holder: unknown): SessionClaims | null =>
  holderSchema.safeParse(holder).data?.claims ?? null;

// A wrong password, a sign-in that was given up, and a cookie left by another installation on this address are
// no faults of the server.
const EXPECTED = new Set([
  "CredentialsSignin",
  "InvalidCheck",
  "JWTSessionError",
  "MissingCSRF",
  "OAuthCallbackError",
  "UnknownAction",
]);

const withPassword = () =>
  Credentials({
    credentials: { username: {}, password: {} },
    async authorize(credentials, request) {
      const typed = credentialsSchema.safeParse(credentials).data;
      if (!typed) throw new Refusal("wrong");
      const address = request.headers.get("x-troupe-client") ?? "unknown";
      const result = await webRuntime().signIn({ ...typed, address });
      if (!result.ok) throw new Refusal(result.reason);
      return { id: result.claims.accountId, claims: result.claims };
    },
  });

const nextAuth = NextAuth(async (request) => {
  // There is no request when a page only reads its cookie.
  const app = request && (await webRuntime().signInApp());
  return {
    secret: webRuntime().authSecret,
    trustHost: true,
    session: { strategy: "jwt" },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: {
      error(error) {
        if (!("type" in error && EXPECTED.has(String(error.type)))) console.error(error);
      },
    },
    providers: [withPassword(), ...(app ? [discordProvider(app)] : [])],
    callbacks: {
      jwt: ({ token, user }) => ({ ...token, claims: claimsIn(user) ?? claimsIn(token) }),
      session: ({ session, token }) => ({ ...session, claims: claimsIn(token) }),
    },
  };
});

export const handlers = {
  GET: async (request: NextRequest) => nextAuth.handlers.GET(await atBrowsersAddress(request)),
  POST: async (request: NextRequest) => nextAuth.handlers.POST(await atBrowsersAddress(request)),
};

/** What the request's cookie says. Whether that still holds is for the server to decide. */
export async function currentSession() {
  return claimsIn(await nextAuth.auth());
}

export async function currentVisitor() {
  const session = await currentSession();
  return webRuntime().visitor(session);
}
