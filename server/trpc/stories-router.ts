import { addExampleStory } from "../stories/add-example.ts";
import { getStory, listStories } from "../stories/read-stories.ts";
import { moveSchema, setLevel } from "../stories/set-level.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

/** `id` is a conversation's. A story itself is a field of its persona. */
export const storiesRouter = router({
  get: procedure.input(byId).query(({ ctx, input }) => getStory(ctx, input)),
  list: procedure.input(bySpace).query(({ ctx, input }) => listStories(ctx, input)),
  setLevel: procedure
    .input(byId.extend({ to: moveSchema }))
    .mutation(({ ctx, input }) => setLevel(ctx, input)),
  addExample: procedure.input(bySpace).mutation(({ ctx, input }) => addExampleStory(ctx, input)),
});
