import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "@/app/_components/confirm-dialog.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export function EraseServer({ id, name }: { id: string; name: string }) {
  const [asking, setAsking] = useState(false);
  const erase = useMutation(useTRPC().spaces.erase.mutationOptions({ onSuccess: () => setAsking(false) }));
  return (
    <>
      <Button size="sm" variant="ghost" aria-label={`Erase ${name}`} onClick={() => setAsking(true)}>
        Erase…
      </Button>
      {asking && (
        <ConfirmDialog
          title={`Erase the data of ${name}?`}
          label="Erase in 30 days"
          progress={erase}
          onConfirm={() => erase.mutate({ spaceId: id })}
          onClose={() => setAsking(false)}
        >
          Its messages, memories, personas and settings will be gone. Only inviting the bot back before then
          stops it.
        </ConfirmDialog>
      )}
    </>
  );
}
