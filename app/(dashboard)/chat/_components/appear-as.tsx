import { useQuery } from "@tanstack/react-query";
import { UserPen } from "lucide-react";
import { useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Dialog, DialogContent } from "@/app/_components/ui/dialog.tsx";
import type { Profile } from "@/server/conversations/chat-schema.ts";
import { PROFILE_TITLE, ProfileEditor } from "./profile-editor.tsx";

/** Who one will be in the next chat. It is asked first, since the greeting already uses the name. */
export function AppearAs({ own, onChange }: { own?: Profile; onChange: (own?: Profile) => void }) {
  const { data } = useQuery(useTRPC().chat.profile.queryOptions({}));
  const [open, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  if (!data) return null;
  return (
    <>
      <Button
        ref={trigger}
        variant="ghost"
        size="sm"
        className="min-w-0 shrink font-normal"
        onClick={() => setOpen(true)}
      >
        <UserPen />
        <span className="truncate">You appear as {own?.name || data.usual.name || data.accountName}</span>
      </Button>
      <Dialog open={open} onOpenChange={setOpen}>
        <DialogContent title={PROFILE_TITLE} onCloseAutoFocus={() => trigger.current?.focus()}>
          <ProfileEditor
            pending={own}
            onDone={(profile) => {
              onChange(profile);
              setOpen(false);
            }}
          />
        </DialogContent>
      </Dialog>
    </>
  );
}
