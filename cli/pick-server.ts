import { TroupeError } from "../server/errors.ts";

/** By name or id. Without either, the home space. */
export function pickServer<Server extends { id: string; name: string; isHome: boolean }>(
  servers: Server[],
  wanted?: string,
) {
  const [server, namesake] = servers.filter(({ id, name, isHome }) =>
    wanted === undefined ? isHome : id === wanted || name.toLowerCase() === wanted.toLowerCase(),
  );
  if (server && !namesake) return server;
  const all = servers.map(({ id, name }) => `${name} (${id})`).join(", ");
  throw new TroupeError(
    "invalid",
    `${server ? "Several servers are" : "No server is"} called ${wanted}. Pick one of: ${all}.`,
  );
}
