import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "@/app/_components/confirm-dialog.tsx";
import type { Catalogue } from "@/app/_components/models/catalogue.ts";
import { ConnectionForm } from "@/app/_components/models/connection-form.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Dialog, DialogContent } from "@/app/_components/ui/dialog.tsx";
import { Uses } from "./uses.tsx";

const FORMS = {
  connect: { title: "Connect a provider", only: undefined, label: "Connect", done: "Connected." },
  editProvider: { title: "Edit connection", only: "provider", label: "Save", done: "Connection saved." },
  addModel: { title: "Add a model", only: "model", label: "Add model", done: "Model added." },
  editModel: { title: "Edit model", only: "model", label: "Save", done: "Model saved." },
} as const;

export interface Task {
  act: keyof typeof FORMS | "remove";
  providerId?: string;
  modelId?: string;
}

export function TaskDialog({
  task,
  catalogue,
  onClose,
}: {
  task: Task;
  catalogue: Catalogue;
  onClose: () => void;
}) {
  const { models } = useTRPC();
  const provider = catalogue.providers.find(({ id }) => id === task.providerId);
  const model = provider?.models.find(({ id }) => id === task.modelId);
  const remove = useMutation(
    (task.modelId ? models.remove : models.removeProvider).mutationOptions({ onSuccess: onClose }),
  );
  const subject = task.modelId ? model : provider;
  if (task.act !== "connect" && !subject) return null;

  if (task.act === "remove") {
    return (
      subject && (
        <ConfirmDialog
          title={`Remove ${subject.name}?`}
          label="Remove"
          progress={remove}
          onConfirm={() => remove.mutate({ id: subject.id })}
          onClose={onClose}
        >
          {!model && "Its models and its keys go with it. "}
          <Uses of={model ? { modelId: model.id } : { providerId: subject.id }} />
        </ConfirmDialog>
      )
    );
  }

  const { title, only, label, done } = FORMS[task.act];
  return (
    <Dialog open onOpenChange={onClose}>
      <DialogContent
        title={title}
        description={provider?.name}
        className="max-w-2xl"
        onInteractOutside={(event) => event.preventDefault()}
      >
        <ConnectionForm
          catalogue={catalogue}
          saved={{ provider, model }}
          only={only}
          submitLabel={label}
          secondaryAction={<Button onClick={onClose}>Cancel</Button>}
          onSaved={() => {
            toast.success(done);
            onClose();
          }}
        />
      </DialogContent>
    </Dialog>
  );
}
