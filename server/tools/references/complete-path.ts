import { hasRole } from "../../accounts/actor.ts";
import { findOwnChat } from "../../conversations/web-chats.ts";
import { TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { listFolder } from "../workspaces/list-folder.ts";
import { inRoots, loadRoots } from "../workspaces/load-roots.ts";

const MOST = 30;

/** The workspaces that the person may use in one of their chats, and the paths there that go on from what they typed. */
export async function completePath(caller: Caller, { chatId, typed }: { chatId: string; typed: string }) {
  const { db, actor } = caller;
  const { spaceId } = await findOwnChat(db, actor, chatId);
  const roots = await loadRoots(caller, spaceId, (rank) =>
    rank === "owner" ? actor.isOwner : hasRole(actor, spaceId, rank),
  );
  const workspaces = roots.map(({ name }) => name);
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const entries =
    !folder && roots.length !== 1
      ? workspaces.map((name) => ({ name, isFolder: true }))
      : await inRoots(roots, folder || ".", listFolder).catch((error) => {
          if (error instanceof TroupeError) return [];
          throw error;
        });

  const wanted = typed.slice(folder.length).toLowerCase();
  const placeIn = (name: string) => name.toLowerCase().indexOf(wanted);
  const paths = entries
    .filter(({ name }) => placeIn(name) >= 0 && (wanted !== "" || !name.startsWith(".")))
    .sort((a, b) => Math.sign(placeIn(a.name)) - Math.sign(placeIn(b.name)))
    .slice(0, MOST)
    .map(({ name, isFolder }) => `${folder}${name}${isFolder ? "/" : ""}`);
  return { workspaces, paths };
}
