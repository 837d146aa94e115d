import { useController } from "react-hook-form";
import { Advanced } from "@/app/_components/advanced.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import type { ProviderForm } from "./use-provider-form.ts";

export function ProviderFields({
  provider,
  onAccessChange,
}: {
  provider: ProviderForm;
  onAccessChange: () => void;
}) {
  const { form, locks, preset, hasSavedKey } = provider;
  const { errors } = form.formState;
  const { field: key } = useController({ control: form.control, name: "key" });
  const hosted = preset?.needsKey;
  const keepsKey = hasSavedKey && key.value === undefined;

  const address = (
    <Field
      label="Address"
      lockedBy={locks.baseUrl}
      error={errors.baseUrl?.message}
      help={hosted ? "Change it only to go through a proxy." : "As the computer that runs Troupe reaches it."}
    >
      <Input
        inputMode="url"
        spellCheck={false}
        placeholder={hosted ? `${preset.label}'s own` : "http://127.0.0.1:8080/v1"}
        {...form.register("baseUrl", { onChange: onAccessChange })}
      />
    </Field>
  );

  const removeKey = (
    <button type="button" className="link" onClick={() => key.onChange("")}>
      Remove the saved key
    </button>
  );

  return (
    <>
      {!hosted && address}
      <Field
        label="API key"
        optional={!hosted && !locks.key}
        lockedBy={locks.key}
        error={errors.key?.message}
        help={
          !locks.key &&
          (keepsKey ? (
            <>Leave this empty to keep it. {removeKey}</>
          ) : (
            "It is stored encrypted and never shown again."
          ))
        }
      >
        <Input
          {...key}
          type="password"
          autoComplete="new-password"
          placeholder={keepsKey || locks.key ? "A key is set" : undefined}
          value={key.value ?? ""}
          onChange={(event) => {
            key.onChange(event.target.value || undefined);
            onAccessChange();
          }}
        />
      </Field>
      <Advanced label="Connection details" open={Boolean(errors.name || (hosted && errors.baseUrl))}>
        <Field
          label="Name"
          help="What this connection is called in the dashboard."
          error={errors.name?.message}
        >
          <Input {...form.register("name")} />
        </Field>
        {hosted && address}
      </Advanced>
    </>
  );
}
