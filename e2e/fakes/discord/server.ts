import { type ChannelOptions, FakeChannel } from "./channel.ts";
import { DEFAULT_PERMISSIONS, type Permission, permissionBits } from "./permissions.ts";
import type { FakePerson } from "./person.ts";
import type { World } from "./world.ts";

export interface FakeRole {
  id: string;
  name: string;
}

/** A guild. The bot joins it at once, with the role that Discord manages for it. */
export class FakeServer {
  readonly id: string;
  name: string;
  description: string | null;
  available = true;
  readonly botRole: FakeRole;
  readonly roles: FakeRole[];
  /** Nicknames by user id. */
  readonly members = new Map<string, string | null>();
  #everyone = DEFAULT_PERMISSIONS;
  readonly #world: World;

  constructor(world: World, name: string, description: string | null) {
    this.#world = world;
    this.id = world.nextId();
    this.name = name;
    this.description = description;
    this.botRole = { id: world.nextId(), name: world.bot.name };
    this.roles = [{ id: this.id, name: "@everyone" }, this.botRole];
    this.members.set(world.bot.id, null);
    world.servers.set(this.id, this);
    this.setAvailable(true);
  }

  addChannel(name: string, options: ChannelOptions = {}): FakeChannel {
    return new FakeChannel(this.#world, { ...options, name, kind: "text", server: this });
  }

  addCategory(name: string, options: ChannelOptions = {}): FakeChannel {
    return new FakeChannel(this.#world, { ...options, name, kind: "category", server: this });
  }

  addForum(name: string, options: ChannelOptions = {}): FakeChannel {
    return new FakeChannel(this.#world, { ...options, name, kind: "forum", server: this });
  }

  addRole(name: string): FakeRole {
    const role = { id: this.#world.nextId(), name };
    this.roles.push(role);
    this.#announceRole("GUILD_ROLE_CREATE", role);
    return role;
  }

  /** Replaces the permissions of the @everyone role. */
  letEveryone(permissions: Permission[]): void {
    this.#everyone = permissions;
    this.#announceRole("GUILD_ROLE_UPDATE", { id: this.id, name: "@everyone" });
  }

  update(changes: { name?: string; description?: string | null }): void {
    Object.assign(this, changes);
    this.#world.dispatch("GUILD_UPDATE", "servers", this.payload());
  }

  /** Speaking in a server joins it too, so this is needed only for a nickname or a silent member. */
  join(person: FakePerson, options: { nickname?: string } = {}): void {
    this.members.set(person.id, options.nickname ?? null);
    this.#world.dispatch("GUILD_MEMBER_ADD", "members", {
      guild_id: this.id,
      ...this.memberPayload(person.id),
    });
  }

  leave(person: FakePerson): void {
    this.members.delete(person.id);
    this.#world.dispatch("GUILD_MEMBER_REMOVE", "members", this.#about(person));
  }

  ban(person: FakePerson): void {
    this.#world.dispatch("GUILD_BAN_ADD", "moderation", this.#about(person));
    this.leave(person);
  }

  /** An outage of this server alone, and its end. */
  setAvailable(available: boolean): void {
    this.available = available;
    const { name, data } = this.arrival();
    this.#world.dispatch(name, "servers", data);
  }

  /** Kicks the bot. */
  remove(): void {
    this.#world.servers.delete(this.id);
    this.#world.dispatch("GUILD_DELETE", "servers", { id: this.id });
  }

  get channels(): FakeChannel[] {
    return [...this.#world.channels.values()].filter((channel) => channel.server === this);
  }

  /** The event that tells a session about this server. */
  arrival(): { name: string; data: object } {
    if (!this.available) return { name: "GUILD_DELETE", data: { id: this.id, unavailable: true } };
    const data = {
      ...this.payload(),
      unavailable: false,
      member_count: this.members.size,
      members: [this.memberPayload(this.#world.bot.id)],
      channels: this.channels
        .filter((c) => !c.isThread)
        .map((c) => ({ ...c.payload(), guild_id: undefined })),
      threads: this.channels.filter((c) => c.isThread && !c.archived).map((c) => c.payload()),
    };
    return { name: "GUILD_CREATE", data };
  }

  payload() {
    const roles = this.roles.map((role) => this.#rolePayload(role));
    return { id: this.id, name: this.name, description: this.description, roles, emojis: [], stickers: [] };
  }

  memberPayload(userId: string) {
    return {
      user: this.#world.userPayload(userId),
      nick: this.members.get(userId) ?? null,
      roles: userId === this.#world.bot.id ? [this.botRole.id] : [],
      joined_at: "2026-01-01T00:00:00.000Z",
    };
  }

  #rolePayload({ id, name }: FakeRole) {
    const managed = id === this.botRole.id;
    const permissions = permissionBits(id === this.id ? this.#everyone : DEFAULT_PERMISSIONS);
    return { id, name, permissions, managed, ...(managed && { tags: { bot_id: this.#world.bot.id } }) };
  }

  #announceRole(event: string, role: FakeRole): void {
    this.#world.dispatch(event, "servers", { guild_id: this.id, role: this.#rolePayload(role) });
  }

  #about(person: FakePerson) {
    return { guild_id: this.id, user: this.#world.userPayload(person.id) };
  }
}
