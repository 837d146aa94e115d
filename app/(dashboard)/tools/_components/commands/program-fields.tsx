import { Plus, X } from "lucide-react";
import { useFieldArray, useFormContext } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import type { CommandSetup } from "@/server/tools/sandboxes/command-schema.ts";

export function ProgramFields() {
  const { register, formState } = useFormContext<CommandSetup>();
  const { fields, append, remove } = useFieldArray<CommandSetup, "programs">({ name: "programs" });
  const errors = formState.errors.programs;
  const ofList = errors?.root?.message ?? errors?.message;

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Allowed programs</legend>
      {fields.map(({ id }, index) => (
        <div key={id} className="grid grid-cols-[1fr_auto] gap-2 sm:grid-cols-[1fr_1.5fr_auto]">
          <Field hideLabel label={`Path of program ${index + 1}`} error={errors?.[index]?.path?.message}>
            <Input
              className="font-mono"
              placeholder="/usr/bin/bc"
              spellCheck={false}
              {...register(`programs.${index}.path`)}
            />
          </Field>
          <Field
            hideLabel
            label={`Note on program ${index + 1}`}
            error={errors?.[index]?.note?.message}
            className="max-sm:row-start-2"
          >
            <Input placeholder="What the persona should use it for" {...register(`programs.${index}.note`)} />
          </Field>
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Remove program ${index + 1}`}
            onClick={() => remove(index)}
          >
            <X />
          </Button>
        </div>
      ))}
      {ofList && <Alert tone="danger">{ofList}</Alert>}
      <Button size="sm" onClick={() => append({ path: "", note: "" })}>
        <Plus />
        Add a program
      </Button>
    </fieldset>
  );
}
