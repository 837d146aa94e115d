import { opendir, realpath } from "node:fs/promises";
import { dirname, isAbsolute } from "node:path";
import { asc, eq, getTableColumns } from "drizzle-orm";
import { spaces, workspaces } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { requireFreshSignIn } from "../../accounts/fresh-sign-in.ts";
import { record } from "../../audit/record.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { findSpace } from "../../spaces/find-space.ts";
import { closedFolders, isWithin } from "./root.ts";
import { isSecretPath } from "./secret-files.ts";
import { WORKSPACE_USERS, type WorkspaceFields } from "./workspace-schema.ts";

/** The real path of a folder that Troupe can open, or null. */
const openable = (path: string) =>
  opendir(path)
    .then((folder) => folder.close())
    .then(() => realpath(path))
    .catch(() => null);

export async function listWorkspaces({ db, actor }: Caller) {
  requireOwner(actor);
  const rows = await db
    .select({ ...getTableColumns(workspaces), spaceName: spaces.name })
    .from(workspaces)
    .innerJoin(spaces, eq(spaces.id, workspaces.spaceId))
    .orderBy(asc(spaces.name), asc(workspaces.name));
  return Promise.all(
    rows.map(async (row) => ({ ...row, isMissing: (await openable(row.path)) !== row.path })),
  );
}

export async function addWorkspace({ db, actor, config }: Caller, fields: WorkspaceFields) {
  requireFreshSignIn(actor);
  const { spaceId, name, role } = fields;
  await findSpace(db, spaceId);
  const path = isAbsolute(fields.path) && (await openable(fields.path));
  if (!path) {
    throw new TroupeError(
      "invalid",
      "Troupe cannot open a folder there. Enter its full path on the machine that runs Troupe, such as /srv/rules.",
    );
  }
  const closed = await closedFolders(config.dataDir);
  if (path === dirname(path) || isSecretPath(path) || closed.some((folder) => isWithin(folder, path))) {
    throw new TroupeError("invalid", "That folder holds secrets or the system itself. Choose another one.");
  }
  return db.transaction(async (tx) => {
    const [added] = await tx
      .insert(workspaces)
      .values({ spaceId, name, path, role })
      .onConflictDoNothing()
      .returning();
    if (!added)
      throw new TroupeError("conflict", `That server has a workspace called ${name}. Choose another name.`);
    // The path stays out of a log that the server's admins read.
    const summary = `added the workspace ${name}, for ${WORKSPACE_USERS[role].toLowerCase()}`;
    await record(tx, actor, { action: "tools", spaceId, summary });
    return { id: added.id };
  });
}

export async function setWorkspaceRole(
  { db, actor }: Caller,
  { id, role }: { id: string } & Pick<WorkspaceFields, "role">,
) {
  requireFreshSignIn(actor);
  await db.transaction(async (tx) => {
    const rows = await tx.update(workspaces).set({ role }).where(eq(workspaces.id, id)).returning();
    const { spaceId, name } = found(rows, "workspace");
    const summary = `made the workspace ${name} one for ${WORKSPACE_USERS[role].toLowerCase()}`;
    await record(tx, actor, { action: "tools", spaceId, summary });
  });
}

export async function removeWorkspace({ db, actor }: Caller, { id }: { id: string }) {
  requireFreshSignIn(actor);
  await db.transaction(async (tx) => {
    const rows = await tx.delete(workspaces).where(eq(workspaces.id, id)).returning();
    const { spaceId, name } = found(rows, "workspace");
    await record(tx, actor, { action: "tools", spaceId, summary: `removed the workspace ${name}` });
  });
}
