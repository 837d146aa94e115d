import { Plus, X } from "lucide-react";
import { useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { MAX_SPARE_KEYS } from "@/server/models/catalogue/catalogue-schemas.ts";
import type { ProviderForm } from "./use-provider-form.ts";

/** A saved key is held as its position, since the page never gets the key itself. */
export function SpareKeys({ form }: Pick<ProviderForm, "form">) {
  const { field } = useController({ control: form.control, name: "spareKeys" });
  const keys = field.value ?? [];
  const rows = keys.map((key, index) => ({ key, index, label: `Spare key ${index + 1}` }));

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Spare keys</legend>
      {rows.map(({ key, index, label }) => (
        <div key={label} className="flex gap-1.5">
          <Field
            hideLabel
            label={label}
            className="grow"
            error={form.formState.errors.spareKeys?.[index]?.message}
          >
            <Input
              type="password"
              autoComplete="new-password"
              placeholder={typeof key === "number" ? `Saved spare key ${key + 1}` : "Paste a key"}
              value={typeof key === "number" ? "" : key}
              onChange={({ target }) => field.onChange(keys.with(index, target.value))}
            />
          </Field>
          <Button
            variant="ghost"
            size="icon"
            aria-label={`Remove ${label.toLowerCase()}`}
            onClick={() => field.onChange(keys.toSpliced(index, 1))}
          >
            <X />
          </Button>
        </div>
      ))}
      <Button
        size="sm"
        disabled={keys.length >= MAX_SPARE_KEYS}
        onClick={() => field.onChange([...keys, ""])}
      >
        <Plus />
        Add a spare key
      </Button>
      <p className="text-[0.8125rem] text-muted-foreground leading-4.5">
        Tried in turn when the provider refuses or limits the one before.
      </p>
    </fieldset>
  );
}
