import type { Query, QueryClient } from "@tanstack/react-query";
import { z } from "zod";

const keySchema = z.tuple([z.array(z.string()), z.object({ input: z.unknown().optional() })]);
const inputSchema = z.object({ id: z.string(), chatId: z.string(), conversationId: z.string() }).partial();

export const LIST = "list";
export const EVERYTHING = "everything";

/** The id of the chat that a query is about, or `LIST` for one about all of this person's chats. */
function subjectOf({ queryKey }: Query) {
  const [[router = ""] = [], options] = keySchema.safeParse(queryKey).data ?? [];
  if (!/^(chat|stor|approvals|reminders)/.test(router)) return undefined;
  const { id, chatId, conversationId } = inputSchema.safeParse(options?.input).data ?? {};
  return chatId ?? conversationId ?? id ?? (router === "chat" ? LIST : undefined);
}

/** Returns a function that reads again what is shown of some chats. Changes that come during a read share the next. */
export function refreshQueries(queryClient: QueryClient) {
  const pending = new Set<string>();
  let running = false;

  async function drain() {
    running = true;
    while (pending.size > 0) {
      const subjects = new Set(pending);
      pending.clear();
      const predicate = (query: Query) => {
        const subject = subjectOf(query);
        return subject !== undefined && (subjects.has(EVERYTHING) || subjects.has(subject));
      };
      // A read that is under way may have begun before the change, and a first one cannot be cancelled.
      await queryClient.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
      // A hidden tab catches up when it comes into view.
      await queryClient.invalidateQueries({ predicate, refetchType: document.hidden ? "none" : "active" });
    }
    running = false;
  }

  return (...subjects: string[]) => {
    for (const subject of subjects) pending.add(subject);
    if (running) return;
    running = true;
    // The events of one commit come together.
    setTimeout(drain, 10);
  };
}
