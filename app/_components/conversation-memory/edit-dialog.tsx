"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import type { z } from "zod";
import { errorCode } from "@/app/_api/trpc.tsx";
import { Field } from "../field.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogContent, DialogFooter } from "../ui/dialog.tsx";
import { Textarea } from "../ui/textarea.tsx";

/** Taken when the editor opens, so that what is typed outlives whatever happens to the original meanwhile. */
export interface Editing {
  title: string;
  help: string;
  text: string;
  version: number;
  schema: z.ZodType<string>;
  save(text: string, version: number): Promise<unknown>;
}

export function EditDialog({ editing, onClose }: { editing: Editing; onClose: () => void }) {
  const queryClient = useQueryClient();
  const [text, setText] = useState(editing.text);
  const refresh = () => queryClient.invalidateQueries();
  const undo = () =>
    editing.save(editing.text, editing.version + 1).then(refresh, (error) => toast.error(error.message));
  const save = useMutation({
    mutationFn: () => editing.save(text, editing.version),
    onSuccess() {
      onClose();
      toast("Saved. It holds from the next reply.", {
        duration: 10_000,
        action: { label: "Undo", onClick: undo },
      });
    },
    onError: refresh,
  });
  const problem = editing.schema.safeParse(text).error?.issues[0]?.message;
  const inConflict = errorCode(save.error) === "CONFLICT";

  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent
        title={editing.title}
        className="max-w-2xl"
        onInteractOutside={(event) => text !== editing.text && event.preventDefault()}
      >
        <form
          noValidate
          className="space-y-5"
          onSubmit={(event) => {
            event.preventDefault();
            if (!problem) save.mutate();
          }}
        >
          <Field label="Text" help={editing.help} error={problem ?? save.error?.message}>
            <Textarea className="min-h-48" value={text} onChange={(event) => setText(event.target.value)} />
          </Field>
          <DialogFooter>
            <Button onClick={onClose}>{inConflict ? "Load their version" : "Cancel"}</Button>
            <Button type="submit" variant="primary" loading={save.isPending} disabled={inConflict}>
              Save
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  );
}
