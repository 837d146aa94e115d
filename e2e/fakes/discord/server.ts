import { type ChannelOptions, FakeChannel } from "./channel.ts";
import { type ExpressionOptions, FakeExpression } from "./expression.ts";
import { DEFAULT_PERMISSIONS, PERMISSIONS, type Permission, permissionBits } from "./permissions.ts";
import type { FakePerson } from "./person.ts";
import type { World } from "./world.ts";

export interface FakeRole {
  id: string;
  name: string;
  permissions: Permission[];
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
  /** Assign a member. */
  owner: FakePerson | undefined;
  expressions: FakeExpression[] = [];
  readonly #everyone: FakeRole;
  readonly #given = new Map<string, Set<FakeRole>>();
  readonly #presences = new Map<string, object>();
  readonly #world: World;

  constructor(world: World, name: string, description: string | null) {
    this.#world = world;
    this.id = world.nextId();
    this.name = name;
    this.description = description;
    this.botRole = {
      id: world.nextId(),
      name: world.bot.name,
      permissions: [...DEFAULT_PERMISSIONS, "manageWebhooks"],
    };
    this.#everyone = { id: this.id, name: "@everyone", permissions: DEFAULT_PERMISSIONS };
    this.#given.set(world.bot.id, new Set([this.botRole]));
    this.roles = [this.#everyone, this.botRole];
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

  addSticker(name: string, options: ExpressionOptions = {}): FakeExpression {
    return new FakeExpression(this.#world, this, "sticker", { ...options, name });
  }

  addEmoji(name: string, options: ExpressionOptions = {}): FakeExpression {
    return new FakeExpression(this.#world, this, "emoji", { ...options, name });
  }

  /** Each new role is above the earlier ones. */
  addRole(name: string, permissions: Permission[] = []): FakeRole {
    const role = { id: this.#world.nextId(), name, permissions };
    this.roles.push(role);
    this.#announceRole("GUILD_ROLE_CREATE", role);
    return role;
  }

  /** Replaces the permissions of the @everyone role. */
  letEveryone(permissions: Permission[]): void {
    this.letRole(this.#everyone, permissions);
  }

  letRole(role: FakeRole, permissions: Permission[]): void {
    role.permissions = permissions;
    this.#announceRole("GUILD_ROLE_UPDATE", role);
  }

  /** To a person, who joins if need be, or to `discord.bot`. */
  giveRole({ id }: { id: string }, role: FakeRole): void {
    if (!this.members.has(id)) this.members.set(id, null);
    this.#given.set(id, new Set(this.#given.get(id)).add(role));
    this.#announceMember(id);
  }

  takeRole({ id }: { id: string }, role: FakeRole): void {
    this.#given.get(id)?.delete(role);
    this.#announceMember(id);
  }

  /** Before any channel's overwrites. The owner and administrators have them all. */
  permissionsOf(userId: string): Permission[] {
    const own = [this.#everyone, ...(this.#given.get(userId) ?? [])].flatMap((role) => role.permissions);
    const hasAll = userId === this.owner?.id || own.includes("administrator");
    return hasAll ? (Object.keys(PERMISSIONS) as Permission[]) : own;
  }

  setPresence(person: FakePerson, status: "online" | "idle" | "dnd" | "offline", playing?: string): void {
    const activities = playing ? [{ type: 0, name: playing }] : [];
    const presence = { user: { id: person.id }, guild_id: this.id, status, activities };
    this.#presences.set(person.id, presence);
    this.#world.dispatch("PRESENCE_UPDATE", "presences", presence);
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
    this.#given.delete(person.id);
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
  arrival(withPresences = false): { name: string; data: object } {
    if (!this.available) return { name: "GUILD_DELETE", data: { id: this.id, unavailable: true } };
    const data = {
      ...this.payload(),
      unavailable: false,
      presences: withPresences ? [...this.#presences.values()] : [],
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
    const [emojis, stickers] = ["emoji", "sticker"].map((kind) =>
      this.expressions.filter((one) => one.kind === kind).map((one) => one.payload()),
    );
    const { id, name, description } = this;
    return { id, name, description, owner_id: this.owner?.id ?? "1", roles, emojis, stickers };
  }

  memberPayload(userId: string) {
    return {
      user: this.#world.userPayload(userId),
      nick: this.members.get(userId) ?? null,
      roles: Array.from(this.#given.get(userId) ?? [], ({ id }) => id),
      joined_at: "2026-01-01T00:00:00.000Z",
    };
  }

  #rolePayload(role: FakeRole) {
    const managed = role === this.botRole;
    const shown = {
      ...role,
      permissions: permissionBits(role.permissions),
      position: this.roles.indexOf(role),
    };
    return { ...shown, managed, ...(managed && { tags: { bot_id: this.#world.bot.id } }) };
  }

  /** A bot hears of its own roles without the members intent. */
  #announceMember(id: string): void {
    const intent = id === this.#world.bot.id ? "servers" : "members";
    this.#world.dispatch("GUILD_MEMBER_UPDATE", intent, { guild_id: this.id, ...this.memberPayload(id) });
  }

  #announceRole(event: string, role: FakeRole): void {
    this.#world.dispatch(event, "servers", { guild_id: this.id, role: this.#rolePayload(role) });
  }

  #about(person: FakePerson) {
    return { guild_id: this.id, user: this.#world.userPayload(person.id) };
  }
}
