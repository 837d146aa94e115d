import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Space } from "@/app/_api/use-waiting-spaces.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { LongList } from "@/app/_components/long-list.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export function WaitingServers({ spaces }: { spaces: Space[] }) {
  const decide = useMutation(useTRPC().spaces.decide.mutationOptions());
  if (spaces.length === 0) return null;

  function choose({ id: spaceId, name }: Space, status: "accepted" | "declined") {
    const complain = (error: Error) => toast.error(error.message);
    const undo = () => decide.mutateAsync({ spaceId, status: "pending" }).catch(complain);
    decide
      .mutateAsync({ spaceId, status })
      .then(
        () => toast.success(`${name} is ${status}.`, { action: { label: "Undo", onClick: undo } }),
        complain,
      );
  }

  return (
    <div>
      <LongList items={spaces} nameOf={({ name }) => name} label="Find a waiting server">
        {(shown) => (
          <ul
            aria-label="Waiting servers"
            className="divide-y divide-warning/20 rounded-lg border border-warning/30 bg-warning-soft"
          >
            {shown.map((space) => (
              <li key={space.id} className="flex flex-wrap items-center gap-3 p-3">
                <Avatar name={space.name} shape="square" />
                <div className="wrap-anywhere min-w-0 grow basis-48">
                  <p className="font-medium">{space.name}</p>
                  <p className="text-[0.8125rem] text-foreground/80">
                    The bot is silent there until you accept. Its replies will use your model.
                  </p>
                </div>
                <div className="ml-auto flex gap-2">
                  <Button
                    size="sm"
                    aria-label={`Decline ${space.name}`}
                    onClick={() => choose(space, "declined")}
                  >
                    Decline
                  </Button>
                  <Button
                    size="sm"
                    variant="primary"
                    aria-label={`Accept ${space.name}`}
                    onClick={() => choose(space, "accepted")}
                  >
                    Accept
                  </Button>
                </div>
              </li>
            ))}
          </ul>
        )}
      </LongList>
    </div>
  );
}
