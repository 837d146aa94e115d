import type { FakePerson } from "../fakes/discord/person.ts";
import type { startInProcess } from "./in-process.ts";

/** The browser of someone who has signed in with Discord, which lists these servers for them. */
export async function signInFromDiscord(
  t: Pick<Awaited<ReturnType<typeof startInProcess>>, "troupe" | "visitor" | "tavern">,
  { id, username }: FakePerson,
  servers: { id: string }[] = [t.tavern],
) {
  const result = await t.troupe().web.signInWithPlatform({
    platform: "discord",
    user: { id, name: username, username },
    spaceIds: servers.map((server) => server.id),
  });
  if (!result.ok) throw new Error(`${username} could not sign in.`);
  return t.visitor(result.claims);
}
