import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { type Action, MOST_AT_ONCE } from "@/server/memory/moderation/moderation-schema.ts";
import { counted } from "./wording.ts";

const DONE: Record<Action, string> = {
  delete: "Deleted",
  restore: "Restored",
  pin: "Pinned",
  unpin: "Unpinned",
  approve: "Approved",
  reject: "Rejected",
};

const onError = (error: { message: string }) => void toast.error(error.message);
const leftAlone = (left: number, why: string) =>
  left > 0 ? `${counted(left, "was", "were")} left alone: ${why}.` : undefined;

/** Acting on memories and undoing it, each with its notice. */
export function useModerate(spaceId: string, onActed?: () => void) {
  const { memories } = useTRPC();
  const undo = useMutation(
    memories.undo.mutationOptions({
      onError,
      onSuccess: ({ changed, left }) =>
        toast.success(`Undone for ${counted(changed)}.`, { description: leftAlone(left, "changed since") }),
    }),
  );

  function announce(what: string, batchId: string, description?: string) {
    const action = { label: "Undo", onClick: () => undo.mutate({ spaceId, batchId }) };
    // An open sheet turns the pointer off for everything else.
    toast(what, { description, action, duration: 15_000, className: "pointer-events-auto" });
  }

  const act = useMutation(
    memories.act.mutationOptions({
      onError,
      onSuccess({ batchId, changed, left, more }, { action }) {
        onActed?.();
        const description = more
          ? `One action reaches ${counted(MOST_AT_ONCE)}. Repeat it for the rest.`
          : leftAlone(left, "changed meanwhile, or not open to this action");
        if (changed > 0) announce(`${DONE[action]} ${counted(changed)}.`, batchId, description);
        else toast("Nothing was changed.", { description });
      },
    }),
  );
  return {
    act,
    undo,
    announce,
    isDoing: (action: Action) => act.isPending && act.variables.action === action,
  };
}
