import { expect } from "vitest";
import { startTavern } from "./start-tavern.ts";

export const ROLL = { name: "roll_dice", input: { dice: "1d1+41" } };

/** A tavern whose dice need an approval, and whose moderator is Mo. */
export async function startAsking(options?: Parameters<typeof startTavern>[0]) {
  const t = await startTavern(options);
  const mo = t.discord.addPerson("Mo");
  const mods = t.tavern.addRole("Mods");
  t.tavern.giveRole(mo, mods);
  await t.set({ moderatorRoles: [{ id: mods.id, name: "Mods" }] });
  await t.api.tools.setPolicy.mutate({ scope: { spaceId: t.tavernId }, tool: "roll_dice", policy: "ask" });
  const waiting = async () => (await t.api.approvals.list.query({})).waiting;

  return {
    ...t,
    mo,
    waiting,
    /** Has Ada ask for a call, and resolves with its card. */
    async ask({ call = ROLL as { name: string; input: unknown }, text = "", channel = t.general } = {}) {
      const known = channel.posts.length;
      t.model.queue({ text, calls: [call] });
      const trigger = t.ada.mention(channel, "Roll for me.");
      const find = () => channel.posts.slice(known).find(({ buttons }) => buttons.length > 0);
      await expect.poll(find).toBeDefined();
      const card = find();
      const [once, grant] = card.buttons;
      return { trigger, card, once, grant, deny: card.buttons.at(-1) };
    },
  };
}
