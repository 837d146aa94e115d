import { Controller, useFormContext } from "react-hook-form";
import { CheckboxGroup } from "@/app/_components/editor/checkbox-group.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { ExpressionFields as Values } from "@/server/expressions/expression-schema.ts";
import type { Item, Personas } from "./gallery-item.ts";

interface ExpressionFieldsProps {
  kind: Item["kind"];
  personas: Personas;
  /** The platform's own words, which stand in for a blank. */
  standIns?: Pick<Item, "platformTag" | "platformDescription">;
}

export function ExpressionFields({ kind, personas, standIns }: ExpressionFieldsProps) {
  const { register, control, formState } = useFormContext<Values>();
  const { errors } = formState;
  const custom = kind === "upload" || kind === "link";

  return (
    <>
      {kind === "link" && (
        <Field label="Link" help="It is posted as it is. Troupe never opens it." error={errors.link?.message}>
          <Input inputMode="url" placeholder="https://" {...register("link")} />
        </Field>
      )}
      {custom && (
        <Field label="Name" help="Personas ask for it by this name." error={errors.name?.message}>
          <Input autoComplete="off" {...register("name")} />
        </Field>
      )}
      <Field label="Emotion" optional help="What sending it expresses." error={errors.emotion?.message}>
        <Input autoComplete="off" placeholder={standIns?.platformTag ?? undefined} {...register("emotion")} />
      </Field>
      <Field
        label="Description"
        optional
        help="What it shows, in a few words."
        error={errors.description?.message}
      >
        <Textarea
          rows={2}
          placeholder={standIns?.platformDescription ?? undefined}
          {...register("description")}
        />
      </Field>
      {custom && (
        <Controller
          control={control}
          name="personaIds"
          render={({ field: { value, onChange }, fieldState }) => (
            <div className="space-y-2">
              <Field inline label="Open to all personas" error={fieldState.error?.message}>
                <Switch checked={value === null} onCheckedChange={(all) => onChange(all ? null : [])} />
              </Field>
              {value && (
                <CheckboxGroup
                  label="Personas that may send it"
                  options={personas.map(({ id, name }) => ({ value: id, label: name }))}
                  value={value}
                  onChange={onChange}
                />
              )}
            </div>
          )}
        />
      )}
    </>
  );
}
