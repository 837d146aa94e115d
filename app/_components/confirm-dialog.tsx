"use client";

import type { ReactNode } from "react";
import { Alert } from "./ui/alert.tsx";
import { Button } from "./ui/button.tsx";
import { Dialog, DialogClose, DialogContent, DialogFooter } from "./ui/dialog.tsx";

interface Props {
  title: string;
  label: string;
  progress: { isPending: boolean; error: { message: string } | null };
  onConfirm: () => void;
  onClose: () => void;
  /** What will be lost. */
  children: ReactNode;
}

/** For the few acts that no undo could take back, such as forgetting a key. */
export function ConfirmDialog({ title, label, progress, onConfirm, onClose, children }: Props) {
  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent title={title} description={children} className="max-w-md">
        {progress.error && <Alert tone="danger">{progress.error.message}</Alert>}
        <DialogFooter>
          <DialogClose asChild>
            <Button>Cancel</Button>
          </DialogClose>
          <Button variant="danger" loading={progress.isPending} onClick={onConfirm}>
            {label}
          </Button>
        </DialogFooter>
      </DialogContent>
    </Dialog>
  );
}
