import { Avatar } from "../avatar.tsx";
import { Button } from "../ui/button.tsx";
import type { Chat } from "./chat.ts";
import type { useEarlier } from "./use-earlier.ts";

/** The top of a conversation: the way to its earlier messages, or else its beginning. */
export function Opening({
  persona,
  earlier,
}: {
  persona: Chat["persona"];
  earlier: ReturnType<typeof useEarlier>;
}) {
  return (
    <div className="flex flex-col items-center gap-2 pb-4 text-center">
      {earlier.load ? (
        <Button size="sm" loading={earlier.loading} onClick={earlier.load}>
          Show earlier messages
        </Button>
      ) : (
        <>
          <Avatar name={persona.name} src={persona.avatarUrl} size="lg" />
          <p className="wrap-anywhere text-muted-foreground text-xs">
            Your chat with {persona.name} begins here.
          </p>
        </>
      )}
      {earlier.error && (
        <p role="alert" className="text-danger text-xs">
          {earlier.error.message}
        </p>
      )}
    </div>
  );
}
