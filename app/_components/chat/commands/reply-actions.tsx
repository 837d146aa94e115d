import { FastForward, RotateCw } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import type { Commands } from "./use-commands.ts";

/** The two that are wanted most, under the last reply. A greeting answers nothing, so it cannot be written again. */
export function ReplyActions({ commands, isGreeting }: { commands: Commands; isGreeting: boolean }) {
  const look = {
    variant: "ghost",
    size: "sm",
    className: "px-1.5 font-normal",
    disabled: commands.call.isPending,
  } as const;
  return (
    <>
      {!isGreeting && (
        <Button {...look} onClick={() => commands.run("retry")}>
          <RotateCw />
          Write again
        </Button>
      )}
      <Button {...look} onClick={() => commands.run("continue")}>
        <FastForward />
        Write more
      </Button>
    </>
  );
}
