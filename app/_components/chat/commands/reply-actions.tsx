import { FastForward } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import type { Commands } from "./use-commands.ts";

/** What only the last reply offers. */
export function ReplyActions({ commands }: { commands: Commands }) {
  return (
    <Button
      variant="ghost"
      size="sm"
      className="px-1.5 font-normal"
      disabled={commands.call.isPending}
      onClick={() => commands.run("continue")}
    >
      <FastForward />
      <span className="max-sm:sr-only">Write more</span>
    </Button>
  );
}
