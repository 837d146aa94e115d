import type { APIGuildMember } from "discord.js";
import type { ChannelData, GuildData } from "./guild.ts";

const ADMINISTRATOR = 1n << 3n;
const MANAGE_SERVER = 1n << 5n;
const MANAGE_MESSAGES = 1n << 13n;
const EVERYTHING = -1n;

export const managesServer = (permissions: bigint) => (permissions & (ADMINISTRATOR | MANAGE_SERVER)) !== 0n;

export const moderates = (permissions: bigint) =>
  managesServer(permissions) || (permissions & MANAGE_MESSAGES) !== 0n;

/** https://discord.com/developers/docs/topics/permissions#permission-overwrites */
export function permissionsOf(
  guild: GuildData,
  member: { id: string } & Partial<Pick<APIGuildMember, "roles">>,
  channel?: ChannelData,
): bigint {
  const { id, roles: roleIds = [] } = member;
  // The @everyone role has the server's id.
  let bits = (guild.roles ?? [])
    .filter((role) => role.id === guild.id || roleIds.includes(role.id))
    .reduce((all, role) => all | BigInt(role.permissions ?? 0), 0n);
  if (guild.owner_id === id || bits & ADMINISTRATOR) return EVERYTHING;

  for (const layer of [[guild.id], roleIds, [id]]) {
    const overwrites = channel?.permission_overwrites?.filter((one) => layer.includes(one.id)) ?? [];
    for (const { deny } of overwrites) bits &= ~BigInt(deny);
    for (const { allow } of overwrites) bits |= BigInt(allow);
  }
  return bits;
}
