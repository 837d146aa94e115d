import NextAuth, { CredentialsSignin } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { z } from "zod";
import { type SessionClaims, webRuntime } from "@/server/web-runtime.ts";

const credentialsSchema = z.object({ username: z.string(), password: z.string() });
const claimsSchema = z.object({ accountId: z.uuid(), version: z.int() });
const holderSchema = z.object({ claims: claimsSchema });

const claimsIn = (holder: unknown): SessionClaims | null =>
  holderSchema.safeParse(holder).data?.claims ?? null;

/** The sign-in page receives `code`. */
class Refusal extends CredentialsSignin {
  constructor(code: string) {
    super();
    this.code = code;
  }
}

// A wrong password, and a cookie left by another installation on this address, are no faults of the server.
const EXPECTED = new Set(["CredentialsSignin", "JWTSessionError", "MissingCSRF", "UnknownAction"]);

const { handlers, auth } = NextAuth(() => ({
  secret: webRuntime().authSecret,
  trustHost: true,
  session: { strategy: "jwt" },
  pages: { signIn: "/sign-in", error: "/sign-in" },
  logger: {
    error(error) {
      if (!("type" in error && EXPECTED.has(String(error.type)))) console.error(error);
    },
  },
  providers: [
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
    }),
  ],
  callbacks: {
    jwt: ({ token, user }) => ({ ...token, claims: claimsIn(user) ?? claimsIn(token) }),
    session: ({ session, token }) => ({ ...session, claims: claimsIn(token) }),
  },
}));

export { handlers };

/** What the request's cookie says. Whether that still holds is for the server to decide. */
export async function currentSession() {
  return claimsIn(await auth());
}

export async function currentVisitor() {
  const session = await currentSession();
  return webRuntime().visitor(session);
}
