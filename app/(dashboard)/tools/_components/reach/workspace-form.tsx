"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import {
  WORKSPACE_USERS,
  workspaceRoleSchema,
  workspaceSchema,
} from "@/server/tools/workspaces/workspace-schema.ts";

export const USER_OPTIONS = workspaceRoleSchema.options
  .toReversed()
  .map((value) => ({ value, label: WORKSPACE_USERS[value] }));

export function WorkspaceForm({ spaceId, onDone }: { spaceId: string; onDone: () => void }) {
  const trpc = useTRPC();
  const { data: spaces = [] } = useQuery(trpc.spaces.list.queryOptions());
  const add = useMutation(trpc.workspaces.add.mutationOptions({ onSuccess: onDone }));
  const form = useForm({
    resolver: zodResolver(workspaceSchema),
    defaultValues: { spaceId, name: "", path: "", role: "owner" as const },
  });
  const { errors } = form.formState;
  const servers = spaces
    .filter(({ status }) => status === "accepted")
    .map(({ id, name }) => ({ value: id, label: name }));

  return (
    <form
      noValidate
      aria-label="New workspace"
      className="space-y-4 rounded-lg border p-4"
      onSubmit={form.handleSubmit((fields) => add.mutate(fields))}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Folder"
          help="Its full path on the machine that runs Troupe."
          error={errors.path?.message}
        >
          <Input
            autoFocus
            spellCheck={false}
            autoCapitalize="none"
            placeholder="/srv/rules"
            {...form.register("path")}
          />
        </Field>
        <Field
          label="Name"
          help="People type it to pick among several: @file:rules/chat.md."
          error={errors.name?.message}
        >
          <Input spellCheck={false} autoCapitalize="none" placeholder="rules" {...form.register("name")} />
        </Field>
        <Field label="Server" error={errors.spaceId?.message}>
          <Select
            options={servers}
            value={form.watch("spaceId")}
            onValueChange={(id) => form.setValue("spaceId", id)}
          />
        </Field>
        <Field label="Who may use it" help="Everyone in a channel sees the reply, and may ask about it.">
          <Select
            options={USER_OPTIONS}
            value={form.watch("role")}
            onValueChange={(role) => form.setValue("role", role)}
          />
        </Field>
      </div>
      {add.error && <Alert tone="danger">{add.error.message}</Alert>}
      <div className="flex justify-end gap-2">
        <Button variant="ghost" onClick={onDone}>
          Cancel
        </Button>
        <Button type="submit" variant="primary" loading={add.isPending}>
          Add workspace
        </Button>
      </div>
    </form>
  );
}
