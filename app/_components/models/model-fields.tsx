import { useController } from "react-hook-form";
import { Advanced } from "@/app/_components/advanced.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Combobox } from "@/app/_components/ui/combobox.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { PriceFields } from "./price-fields.tsx";
import type { ListedModel, ModelForm } from "./use-model-form.ts";

const AS_NUMBER = {
  setValueAs: (typed: unknown) => {
    const digits = String(typed ?? "").replace(/[\s,]/g, "");
    return digits ? Number(digits) : undefined;
  },
};

export function ModelFields({ model, listed = [] }: { model: ModelForm; listed?: ListedModel[] }) {
  const { form, locks, pick } = model;
  const { errors } = form.formState;
  const { field: name } = useController({ control: form.control, name: "name" });
  const { field: vision } = useController({ control: form.control, name: "vision" });
  const { field: tools } = useController({ control: form.control, name: "tools" });
  const reported = listed.find(({ id }) => id === name.value)?.contextWindow;

  return (
    <>
      <div className="grid gap-5 sm:grid-cols-[3fr_2fr] sm:gap-4">
        <Field
          label="Model"
          lockedBy={locks.name}
          error={errors.name?.message}
          help={!locks.name && "Pick one from the list, or type its id."}
        >
          <Combobox
            ref={name.ref}
            value={name.value}
            options={listed.map(({ id }) => id)}
            emptyText="Press Test for the list, or type an id."
            onValueChange={(id) => pick(listed.find((each) => each.id === id) ?? { id })}
          />
        </Field>
        <Field
          label="Context window"
          lockedBy={locks.contextWindow}
          error={errors.contextWindow?.message}
          help={
            reported
              ? `The provider reports ${reported.toLocaleString("en")} tokens.`
              : "How many tokens it reads at once."
          }
        >
          <Input inputMode="numeric" {...form.register("contextWindow", AS_NUMBER)} />
        </Field>
      </div>
      <PriceFields model={model} />
      <Advanced open={Boolean(errors.maxOutputTokens)}>
        <Field inline label="Sees images" help="If off, the model is only told that a picture was sent.">
          <Switch checked={vision.value ?? false} onCheckedChange={vision.onChange} />
        </Field>
        <Field
          inline
          label="Uses tools"
          help="If off, it is offered none, so it cannot search or save facts."
        >
          <Switch checked={tools.value ?? true} onCheckedChange={tools.onChange} />
        </Field>
        <Field
          optional
          label="Longest reply"
          error={errors.maxOutputTokens?.message}
          help="In tokens. Left empty, it is a quarter of the window, up to 4,096."
        >
          <Input inputMode="numeric" {...form.register("maxOutputTokens", AS_NUMBER)} />
        </Field>
      </Advanced>
    </>
  );
}
