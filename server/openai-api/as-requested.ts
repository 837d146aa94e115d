import type { ClientRequest } from "../../db/schema/index.ts";
import { newPersonId } from "../accounts/person-of-identity.ts";
import type { ContextInput, ContextMessage } from "../context/index.ts";
import { API, type Conversation } from "../conversations/conversation.ts";
import { withProfile } from "../conversations/with-profile.ts";

/** What an API client's request changes in a prompt's input. */
export function asRequested(
  input: ContextInput,
  { instructions, samplers }: ClientRequest,
  holder: Parameters<typeof withProfile>[1],
  conversation: Conversation,
): Partial<ContextInput> {
  // A prompt gives each person one name, so those whom the client names otherwise stand there as other people.
  const own = input.messages.findLast(({ author }) => author.kind === "person")?.author.name;
  const named = (message: ContextMessage): ContextMessage => {
    const { kind, name } = message.author;
    return kind === "person" && name !== own
      ? { ...message, author: { kind, name, id: newPersonId(API, name) } }
      : message;
  };
  // A stop sequence could cut a structure short of its reply. The reply itself is cut on its way out.
  const { stopSequences: _, ...unstopped } = samplers;
  return {
    ...withProfile({ ...input, messages: input.messages.map(named) }, holder, conversation),
    clientInstructions: { ...instructions, sources: { personIds: [holder.id] } },
    samplers: input.replyFields?.length ? unstopped : samplers,
  };
}
