import { TroupeError } from "../errors.ts";
import type { Suggestion } from "../runs/platform-commands.ts";
import type { Caller } from "../services.ts";
import { chooseDirectSpace, listOwnSpaces } from "../spaces/own-spaces.ts";
import { type Handler, plain } from "./command.ts";

const AUTO = "auto";

/** In an order that holds still, so that two of one name can be told apart by their numbers. */
async function serversOf(caller: Caller) {
  const servers = (await listOwnSpaces(caller)).map(({ space: { id, name, platform }, picked }, rank) => ({
    id,
    name,
    picked,
    inUse: rank === 0,
    label: platform ? `${name} (${caller.platforms.get(platform).platform.label})` : name,
  }));
  return servers.toSorted((a, b) => a.label.localeCompare(b.label) || a.id.localeCompare(b.id));
}

export const server: Handler = async (invocation, { name }) => {
  if (name) {
    const spaceId = name.toLowerCase() === AUTO ? null : findServer(await serversOf(invocation), name).id;
    await chooseDirectSpace(invocation, { spaceId });
  }
  const servers = await serversOf(invocation);
  const current = servers.find(({ inUse }) => inUse);
  if (!current) return { text: "You share no server with the bot yet." };
  return {
    text: [
      `Your direct messages use **${plain(current.name)}**${current.picked ? "" : ", where you were last seen"}: its personas, its allowance and what is remembered of you there.`,
      servers.map(({ label }, at) => `${at + 1}. ${plain(label)}`).join("\n"),
      `Give \`/server\` a name or a number to choose, or \`${AUTO}\` to follow wherever you last spoke.`,
    ].join("\n\n"),
  };
};

/** By the id that a suggestion carries, by a name that was typed, or by its number in the list. */
function findServer(servers: Awaited<ReturnType<typeof serversOf>>, typed: string) {
  const wanted = typed.toLowerCase();
  const [only, other] =
    [
      servers.filter(({ id }, at) => id === wanted || String(at + 1) === wanted),
      servers.filter(({ name }) => name.toLowerCase() === wanted),
      servers.filter(({ label }) => label.toLowerCase().startsWith(wanted)),
    ].find((matches) => matches.length > 0) ?? [];
  if (only && !other) return only;
  const problem = only ? "More than one of your servers could be" : "None of your servers is called";
  throw new TroupeError("not_found", `${problem} “${plain(typed)}”. /server lists them, with their numbers.`);
}

export async function suggestServers(caller: Caller, typed: string): Promise<Suggestion[]> {
  const servers = (await serversOf(caller)).map(({ id, label }) => ({ value: id, label }));
  return [...servers, { value: AUTO, label: "Wherever I last spoke" }].filter(({ label }) =>
    label.toLowerCase().includes(typed.trim().toLowerCase()),
  );
}
