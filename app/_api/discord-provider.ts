import { customFetch } from "next-auth";
import type { OAuth2Config } from "next-auth/providers";
import { z } from "zod";
import { type SessionClaims, type SignInApp, webRuntime } from "@/server/web-runtime.ts";
import { Refusal } from "./refusal.ts";

const PATIENCE_MS = 10_000;

const userSchema = z.object({ id: z.string(), username: z.string(), global_name: z.string().nullish() });
const guildsSchema = z.array(z.object({ id: z.string() }));

const ask: typeof fetch = async (url, init) => {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (response?.ok) return response;
  if (!response || response.status === 429 || response.status >= 500) throw new Refusal("unreachable");
  throw new Refusal((await response.text()).includes("invalid_client") ? "bad_client" : "stale");
};

/** The token serves two requests and is then dropped. From there on the bot is asked about the person. */
export function discordProvider({ apiUrl, ...client }: SignInApp): OAuth2Config<{ claims: SessionClaims }> {
  async function signIn({ tokens }: { tokens: { access_token: string } }) {
    const headers = { authorization: `Bearer ${tokens.access_token}` };
    const read = async (path: string) => (await ask(`${apiUrl}/v10${path}`, { headers })).json();
    const [user, guilds] = await Promise.all([
      read("/users/@me").then(userSchema.parse),
      read("/users/@me/guilds").then(guildsSchema.parse),
    ]);
    const result = await webRuntime().signInWithPlatform({
      platform: "discord",
      user: { id: user.id, name: user.global_name ?? user.username, username: user.username },
      spaceIds: guilds.map(({ id }) => id),
    });
    if (!result.ok) throw new Refusal(result.reason);
    return { claims: result.claims };
  }

  return {
    ...client,
    id: "discord",
    name: "Discord",
    type: "oauth",
    issuer: new URL(apiUrl).origin,
    checks: ["state"],
    authorization: { url: `${apiUrl}/oauth2/authorize`, params: { scope: "identify guilds" } },
    token: `${apiUrl}/oauth2/token`,
    userinfo: { url: `${apiUrl}/v10/users/@me`, request: signIn },
    profile: ({ claims }) => ({ id: claims.accountId, claims }),
    [customFetch]: ask,
  };
}
