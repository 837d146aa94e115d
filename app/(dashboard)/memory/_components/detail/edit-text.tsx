"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { useLeaveWarning } from "@/app/_components/use-leave-warning.ts";
import { ActionButtons, actionsFor } from "../action-buttons.tsx";
import { useModerate } from "../use-moderate.ts";
import { type Detail, STATUS_LOOKS } from "../wording.ts";

export function EditText({
  spaceId,
  memory,
  onConflict,
}: {
  spaceId: string;
  memory: Detail;
  onConflict: () => unknown;
}) {
  const { id, status } = memory;
  const { announce } = useModerate(spaceId);
  // It keeps the version that the typing began from, however often the memory is read again.
  const [draft, setDraft] = useState<{ text: string; version: number }>();
  const edit = useMutation(
    useTRPC().memories.edit.mutationOptions({
      onSuccess({ batchId, changed }) {
        setDraft(undefined);
        if (changed > 0) announce("Saved. It holds from the next reply.", batchId);
      },
      onError: (error) => errorCode(error) === "CONFLICT" && onConflict(),
    }),
  );
  useLeaveWarning(draft !== undefined);
  const isEditable = status === "active" || status === "pending";
  const overtaken = draft !== undefined && draft.version !== memory.version && !edit.isPending;

  function save() {
    if (!draft || edit.isPending) return;
    const version = overtaken ? memory.version : draft.version;
    edit.mutate({ spaceId, id, version, text: draft.text, approve: status === "pending" });
  }
  function discard() {
    setDraft(undefined);
    edit.reset();
  }

  return (
    <div className="space-y-3" data-unsaved-changes={draft && ""}>
      <Field
        hideLabel
        label="What is remembered"
        error={errorCode(edit.error) === "CONFLICT" ? undefined : edit.error?.message}
        help={draft && memory.kind !== "fact" && "This changes what is recalled, and not the original."}
      >
        <Textarea
          rows={2}
          readOnly={!isEditable}
          className={isEditable ? undefined : "bg-muted"}
          value={draft?.text ?? memory.text}
          onChange={({ target: { value: text } }) =>
            setDraft(text === memory.text ? undefined : { text, version: draft?.version ?? memory.version })
          }
          onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && save()}
        />
      </Field>
      {overtaken && (
        <Alert tone="warning" title="Someone else changed this memory while you were editing">
          {isEditable
            ? `It now says: “${memory.text}”`
            : `It is now ${STATUS_LOOKS[status].label.toLowerCase()}.`}
        </Alert>
      )}
      <div className="flex flex-wrap gap-2">
        {draft ? (
          <>
            <Button
              size="sm"
              variant="primary"
              loading={edit.isPending}
              disabled={!isEditable}
              onClick={save}
            >
              {overtaken ? "Save mine instead" : status === "pending" ? "Save and approve" : "Save"}
            </Button>
            <Button size="sm" onClick={discard}>
              {overtaken ? "Keep theirs" : "Discard"}
            </Button>
          </>
        ) : (
          <ActionButtons
            spaceId={spaceId}
            on={{ ids: [id] }}
            shown={[memory]}
            actions={actionsFor(status, [memory])}
          />
        )}
      </div>
    </div>
  );
}
