"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useState } from "react";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { DialogFooter } from "@/app/_components/ui/dialog.tsx";
import type { ProviderPreset } from "@/server/models/provider-presets.ts";
import type { Catalogue } from "./catalogue.ts";
import { ConnectionTest } from "./connection-test.tsx";
import { ModelFields } from "./model-fields.tsx";
import { PresetPicker } from "./preset-picker.tsx";
import { ProviderFields } from "./provider-fields.tsx";
import { useModelForm } from "./use-model-form.ts";
import { useProviderForm } from "./use-provider-form.ts";
import { type Saved, useSaveConnection } from "./use-save-connection.ts";

interface Props {
  catalogue: Catalogue;
  /** What the form starts from. With nothing, it makes a new connection. */
  saved?: Saved;
  /** Shows just one half of the form. */
  only?: "provider" | "model";
  submitLabel: string;
  secondaryAction?: ReactNode;
  onSaved: () => void;
}

export function ConnectionForm(props: Props) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [loads, setLoads] = useState(0);

  async function reload() {
    await queryClient.invalidateQueries(trpc.models.list.queryFilter());
    setLoads(loads + 1);
  }

  return <FilledForm key={loads} {...props} onReload={reload} />;
}

function FilledForm({
  catalogue,
  saved = {},
  only,
  submitLabel,
  secondaryAction,
  onSaved,
  onReload,
}: Props & { onReload: () => void }) {
  const provider = useProviderForm(catalogue, saved.provider);
  const model = useModelForm(catalogue, saved.model, provider);
  const test = useMutation(useTRPC().models.test.mutationOptions());
  const save = useSaveConnection(catalogue.spaceId, saved, onSaved);
  const isStale = errorCode(save.error) === "CONFLICT" && (saved.model || only === "provider");

  function choose(preset: ProviderPreset) {
    provider.choose(preset);
    model.startOver(preset);
    test.reset();
    save.reset();
  }

  const runTest = provider.form.handleSubmit((access) =>
    test.mutate(
      { ...access, spaceId: catalogue.spaceId, providerId: saved.provider?.id },
      {
        onSuccess({ models: [first, ...others] }) {
          if (first && others.length === 0 && !model.form.getValues("name")) model.pick(first);
        },
      },
    ),
  );

  function submit(event: FormEvent) {
    event.preventDefault();
    if (only === "model") return model.form.handleSubmit((fields) => save.mutate({ model: fields }))();
    return provider.form.handleSubmit((access) => {
      if (only === "provider") return save.mutate({ provider: access });
      return model.form.handleSubmit((fields) => save.mutate({ provider: access, model: fields }))();
    })();
  }

  return (
    <form noValidate className="space-y-5" onSubmit={submit}>
      {only !== "model" && (
        <PresetPicker
          presets={provider.presets}
          value={provider.preset}
          onChange={choose}
          lockedBy={provider.locks.kind}
        />
      )}
      {provider.preset && (
        <div key={provider.preset.id} className="space-y-5">
          {only !== "model" && <ProviderFields provider={provider} onAccessChange={test.reset} />}
          <ConnectionTest test={test} onTest={runTest} />
          {only !== "provider" && <ModelFields model={model} listed={test.data?.models} />}
        </div>
      )}
      {save.error && (
        <Alert
          tone="danger"
          action={
            isStale && (
              <Button size="sm" onClick={onReload}>
                Load the saved version
              </Button>
            )
          }
        >
          {save.error.message}
        </Alert>
      )}
      <DialogFooter>
        {secondaryAction}
        <Button type="submit" variant="primary" disabled={!provider.preset} loading={save.isPending}>
          {submitLabel}
        </Button>
      </DialogFooter>
    </form>
  );
}
