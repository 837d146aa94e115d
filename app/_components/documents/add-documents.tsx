"use client";

import { useMutation } from "@tanstack/react-query";
import { Check, FileText } from "lucide-react";
import { useState } from "react";
import type { DocumentScope } from "@/server/memory/documents/document-schema.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, DialogContent, DialogFooter } from "../ui/dialog.tsx";
import { useLeaveWarning } from "../use-leave-warning.ts";
import { fileSize } from "./file-size.ts";
import { ScopeFields } from "./scope-fields.tsx";
import { sendDocument } from "./send-document.ts";

interface AddDocumentsProps {
  space: { id: string; name: string };
  files: File[];
  onClose: () => void;
  /** Once every one of them has arrived. */
  onAdded?: () => void;
}

type Outcome = { progress?: number; error?: string; added?: true };

/** Asks where some files are to be used, and sends them one at a time. */
export function AddDocuments({ space, files, onClose, onAdded }: AddDocumentsProps) {
  const [scope, setScope] = useState<DocumentScope>({ channelId: null, personaId: null });
  const [outcomes, setOutcomes] = useState<ReadonlyMap<File, Outcome>>(new Map());
  const left = files.filter((file) => !outcomes.get(file)?.added);
  const send = useMutation({
    async mutationFn() {
      const { channelId, personaId } = scope;
      const query = { ...(channelId && { channelId }), ...(personaId && { personaId }) };
      let failed = false;
      for (const file of left) {
        const show = (outcome: Outcome) => setOutcomes((all) => new Map(all).set(file, outcome));
        try {
          await sendDocument(`/api/spaces/${space.id}/documents`, query, file, (progress) =>
            show({ progress }),
          );
          show({ added: true });
        } catch (error) {
          failed = true;
          show({ error: error instanceof Error ? error.message : String(error) });
        }
      }
      if (failed) return;
      onClose();
      onAdded?.();
    },
  });
  useLeaveWarning(send.isPending);

  return (
    <Dialog open onOpenChange={() => send.isPending || onClose()}>
      <DialogContent
        title={files.length === 1 ? "Add a document" : `Add ${files.length} documents`}
        description={`Personas in ${space.name} will look things up in ${files.length === 1 ? "it" : "them"}.`}
      >
        <ul className="max-h-56 divide-y overflow-y-auto rounded-lg border">
          {files.map((file) => {
            const { progress, error, added } = outcomes.get(file) ?? {};
            return (
              <li key={`${file.name} ${file.lastModified} ${file.size}`} className="space-y-1 px-3 py-2">
                <div className="flex items-center gap-2">
                  {added ? (
                    <Check role="img" aria-label="Added" className="size-4 shrink-0 text-success" />
                  ) : (
                    <FileText className="size-4 shrink-0 text-muted-foreground" />
                  )}
                  <span className="min-w-0 flex-1 truncate">{file.name}</span>
                  <span className="text-muted-foreground text-xs tabular-nums">{fileSize(file.size)}</span>
                </div>
                {progress !== undefined && (
                  <progress aria-label="Sending" value={progress} className="h-2 w-full accent-primary" />
                )}
                {error && (
                  <p role="alert" className="wrap-anywhere text-danger text-xs">
                    {error}
                  </p>
                )}
              </li>
            );
          })}
        </ul>
        <ScopeFields spaceId={space.id} scope={scope} onChange={setScope} />
        <DialogFooter>
          <Button disabled={send.isPending} onClick={onClose}>
            {left.length < files.length ? "Close" : "Cancel"}
          </Button>
          <Button variant="primary" loading={send.isPending} onClick={() => send.mutate()}>
            {send.isSuccess ? "Try again" : "Add"}
          </Button>
        </DialogFooter>
      </DialogContent>
    </Dialog>
  );
}
