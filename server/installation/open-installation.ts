import { randomBytes } from "node:crypto";
import { sql } from "drizzle-orm";
import type { Db, Tx } from "../../db/database.ts";
import { installation, people, personas, settings, spaces } from "../../db/schema/index.ts";
import { found, TroupeError } from "../errors.ts";
import { storeAvatar } from "../files/avatars.ts";
import { STARTER_AVATAR_SVG } from "../personas/starter-avatar.ts";
import { STARTER_PERSONA } from "../personas/starter-persona.ts";
import type { Services } from "../services.ts";
import type { Vault } from "./vault.ts";

/** Fills an empty database, or proves that the secret is the one a used database was set up with. */
export async function openInstallation(db: Db, vault: Vault): Promise<Services["home"]> {
  const row = await db.transaction(async (tx) => {
    await lockInstallation(tx);
    const [existing] = await tx.select().from(installation);
    return existing ?? (await seed(tx, vault));
  });
  try {
    vault.decrypt(row.secretCheck);
  } catch (cause) {
    throw new TroupeError(
      "invalid",
      "This database was set up with a different encryption key. Set TROUPE_SECRET to the value it was first started with or last changed to, or, if it had none, unset it and keep the key file in the data folder. If the key is lost, see docs/backups.md. Every process on one database needs the same key.",
      { cause },
    );
  }
  return { spaceId: row.homeSpaceId, ownerId: row.ownerId };
}

/** Makes processes that start together, and requests that race, take turns at first-run work. */
export async function lockInstallation(tx: Tx) {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('troupe.installation'))`);
}

async function seed(tx: Tx, vault: Vault) {
  const owner = found(await tx.insert(people).values({ name: "Owner" }).returning(), "person");
  const home = found(
    await tx.insert(spaces).values({ name: "Home", status: "accepted" }).returning(),
    "server",
  );
  const avatarId = await storeAvatar(tx, home.id, Buffer.from(STARTER_AVATAR_SVG));
  const starter = found(
    await tx
      .insert(personas)
      .values({ ...STARTER_PERSONA, spaceId: home.id, shared: true, avatarId })
      .returning(),
    "persona",
  );
  await tx.insert(settings).values({ values: { personaId: starter.id } });
  return found(
    await tx
      .insert(installation)
      .values({
        secretCheck: vault.encrypt("troupe"),
        setupToken: vault.encrypt(randomBytes(24).toString("base64url")),
        ownerId: owner.id,
        homeSpaceId: home.id,
      })
      .returning(),
    "installation",
  );
}
