import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { bots } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import type { Vault } from "../installation/vault.ts";
import { type Platform, type PlatformClient, PlatformError } from "../runs/platform.ts";

export interface WiredPlatform {
  platform: Platform;
  /** The variable that can hold the bot's token, and its value. */
  variable: { name: string; value: string | undefined };
}

export type Platforms = ReturnType<typeof createPlatforms>;

/** The platforms that this installation speaks, and their tokens. */
export function createPlatforms(db: Db, vault: Vault, all: WiredPlatform[]) {
  // A client keeps track of rate limits, so it lives as long as its token does.
  const clients = new Map<string, { token: string; client: PlatformClient }>();

  function get(id: string) {
    const wired = all.find(({ platform }) => platform.id === id);
    if (!wired) throw new TroupeError("not_found", `Troupe has no platform called "${id}".`);
    return wired;
  }

  async function token(id: string) {
    const { variable } = get(id);
    if (variable.value) return variable.value;
    const [bot] = await db.select().from(bots).where(eq(bots.platform, id));
    return bot?.encryptedToken ? vault.decrypt(bot.encryptedToken) : null;
  }

  async function client(id: string) {
    const { platform } = get(id);
    const current = await token(id);
    if (!current) {
      throw new PlatformError(`The bot is disconnected. Connect it on the ${platform.label} page.`, {
        retryable: false,
      });
    }
    const known = clients.get(id);
    if (known?.token === current) return known.client;
    const created = platform.client(current);
    clients.set(id, { token: current, client: created });
    return created;
  }

  return { all, get, token, client };
}
