import { Plus, X } from "lucide-react";
import { useFieldArray, useFormContext } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import type { McpServerInput } from "@/server/tools/mcp/mcp-schema.ts";

const WORDS = {
  http: { all: "Headers", one: "header", name: "Authorization", value: "Bearer …" },
  stdio: { all: "Environment variables", one: "variable", name: "API_KEY", value: "" },
};

export function SecretFields({ kind, saved }: { kind: keyof typeof WORDS; saved: string[] }) {
  const { register, formState } = useFormContext<McpServerInput>();
  const { fields, append, remove } = useFieldArray<McpServerInput, "secrets">({ name: "secrets" });
  const words = WORDS[kind];

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">{words.all}</legend>
      <p className="text-[0.8125rem] text-muted-foreground leading-4.5">
        For keys, if it needs any. They are kept encrypted and never shown again.
      </p>
      {fields.map(({ id, name }, index) => {
        const errors = formState.errors.secrets?.[index];
        const which = `${words.one} ${index + 1}`;
        return (
          <div key={id} className="grid grid-cols-[1fr_1fr_auto] gap-2">
            <Field hideLabel label={`Name of ${which}`} error={errors?.name?.message}>
              <Input
                placeholder={words.name}
                autoComplete="off"
                spellCheck={false}
                {...register(`secrets.${index}.name`)}
              />
            </Field>
            <Field hideLabel label={`Value of ${which}`} error={errors?.value?.message}>
              <Input
                type="password"
                autoComplete="new-password"
                placeholder={saved.includes(name) ? "Saved" : words.value}
                {...register(`secrets.${index}.value`, { setValueAs: (typed) => typed || undefined })}
              />
            </Field>
            <Button variant="ghost" size="icon" aria-label={`Remove ${which}`} onClick={() => remove(index)}>
              <X />
            </Button>
          </div>
        );
      })}
      <Button size="sm" disabled={fields.length >= 30} onClick={() => append({ name: "" })}>
        <Plus />
        Add a {words.one}
      </Button>
    </fieldset>
  );
}
