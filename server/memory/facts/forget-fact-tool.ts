import { z } from "zod";
import { TroupeError } from "../../errors.ts";
import type { Tool } from "../../tools/tool.ts";
import { isNoWider } from "../audience/compare-audiences.ts";
import { changeMemories } from "./change-memories.ts";
import { factByHandle, hearSpeaker } from "./hear-speaker.ts";
import { isProtected } from "./may-replace.ts";

const refusal = (why: string) => new TroupeError("forbidden", `Not forgotten. ${why}`);

export const forgetFactTool: Tool<{ handle: string }> = {
  name: "forget_fact",
  description: "Forget a fact when the person it came from asks you to.",
  input: z.object({ handle: z.string() }),
  async run({ handle }, context) {
    const { services, setting } = context;
    const { personId, places, audience } = await hearSpeaker(context);
    const fact = await factByHandle(context, handle);
    if (fact.status === "deleted" || fact.status === "superseded") return "That is forgotten already.";
    if (isProtected(fact)) throw refusal("Staff wrote or pinned that fact, and only they can change it.");
    if ((fact.aboutId ?? fact.authorId) !== personId) {
      throw refusal("That fact is somebody else's. Only they or a moderator can have it removed.");
    }
    if (!isNoWider(places, fact, audience)) {
      throw refusal("It is known beyond this conversation. They can remove it with /memory.");
    }
    const sources = { messageIds: [setting.trigger.id], personIds: [personId] };
    const edit = { id: fact.id, version: fact.version, set: { status: "deleted" } } as const;
    await services.db.transaction((tx) =>
      changeMemories(services, tx, [edit], { reason: "deleted", by: { kind: "persona", personId }, sources }),
    );
    return "Forgotten.";
  },
};
