import type { CommandDefinition } from "../../../server/runs/platform-commands.ts";
import type { TelegramApi } from "../api.ts";

/** In a group, a private command is one that nobody else sees being typed, in the apps that know how. */
export async function setCommands(api: TelegramApi, all: readonly CommandDefinition[], signal: AbortSignal) {
  for (const type of ["all_private_chats", "all_group_chats"] as const) {
    const commands = all.map(({ name, description, private: isPrivate }) => ({
      command: name,
      description,
      ...(isPrivate && type === "all_group_chats" && { is_ephemeral: true }),
    }));
    await api.call("setMyCommands", { commands, scope: { type } }, signal);
  }
}
