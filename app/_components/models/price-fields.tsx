import { useState } from "react";
import { type FieldErrors, useController } from "react-hook-form";
import { Advanced } from "@/app/_components/advanced.tsx";
import { OptionalNumber } from "@/app/_components/editor/optional-number.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import type { PriceFields as Entered } from "@/server/models/catalogue/catalogue-schemas.ts";
import { describePrice, NO_PRICE_MEANS } from "./describe-price.ts";
import { FREE, type ModelForm } from "./use-model-form.ts";

type Rates = Omit<Entered, "long">;

const LABELS = { input: "Input", output: "Output", cacheRead: "Cache reads", cacheWrite: "Cache writes" };

/** An empty box holds NaN, which no schema accepts. */
const BLANK = { input: Number.NaN, output: Number.NaN };
const shown = (value: number | undefined) => (value === undefined || Number.isNaN(value) ? null : value);

export function PriceFields({ model: { form, known } }: { model: ModelForm }) {
  const { field } = useController({ control: form.control, name: "price" });
  const price = field.value ?? null;
  const errors = form.formState.errors.price as FieldErrors<Required<Entered>> | undefined;
  const listed = known.data?.price ?? null;
  // Two zeros that are being typed must not fold the boxes away.
  const [typing, setTyping] = useState(false);
  const isFree = !typing && price?.input === 0 && price.output === 0 && Object.keys(price).length === 2;
  const source = price ? (isFree ? "free" : "own") : "library";

  const help = {
    library: listed
      ? `${describePrice(listed)}.`
      : (known.error?.message ??
        (known.data && `The price list does not have this model here. ${NO_PRICE_MEANS}`)),
    free: "Right for a model on your own computer. Limits in money never stop it.",
    own: "In US dollars per million tokens.",
  }[source];

  function choose(next: typeof source) {
    setTyping(next === "own");
    field.onChange({ library: null, free: FREE, own: listed ?? BLANK }[next]);
  }

  function change(next: Entered) {
    setTyping(true);
    field.onChange(next);
  }

  return (
    <div className="space-y-3">
      <Field label="Price" help={help}>
        <Select
          className="max-w-xs"
          value={source}
          onValueChange={choose}
          options={[
            { value: "library", label: known.data && !listed ? "Not known" : "From the price list" },
            { value: "free", label: "Free" },
            { value: "own", label: "Enter a price" },
          ]}
        />
      </Field>
      {price && source === "own" && (
        <div className="space-y-3 border-l-2 pl-3">
          <RateInputs rates={price} errors={errors} onChange={(rates) => change({ ...price, ...rates })} />
          <Advanced label="Long prompts" open={Boolean(price.long)}>
            <Field
              inline
              label="Long prompts cost more"
              help="Past some size, the whole call has another price."
            >
              <Switch
                checked={Boolean(price.long)}
                onCheckedChange={(on) =>
                  change({ ...price, long: on ? { ...BLANK, above: 200_000 } : undefined })
                }
              />
            </Field>
            {price.long && (
              <LongRates
                long={price.long}
                errors={errors?.long}
                onChange={(long) => change({ ...price, long })}
              />
            )}
          </Advanced>
        </div>
      )}
    </div>
  );
}

type Long = NonNullable<Entered["long"]>;

function LongRates(props: { long: Long; errors?: FieldErrors<Long>; onChange: (long: Long) => void }) {
  const { long, errors, onChange } = props;
  return (
    <fieldset aria-label="Price of long prompts" className="space-y-3">
      <Field label="Above this many tokens" error={errors?.above?.message}>
        <OptionalNumber
          value={shown(long.above)}
          onChange={(above) => onChange({ ...long, above: above ?? Number.NaN })}
        />
      </Field>
      <RateInputs rates={long} errors={errors} onChange={(rates) => onChange({ ...long, ...rates })} />
    </fieldset>
  );
}

function RateInputs(props: {
  rates: Rates;
  errors?: FieldErrors<Rates>;
  onChange: (rates: Partial<Rates>) => void;
}) {
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      {(["input", "output", "cacheRead", "cacheWrite"] as const).map((key) => {
        const optional = key.startsWith("cache");
        return (
          <Field key={key} label={LABELS[key]} error={props.errors?.[key]?.message}>
            <OptionalNumber
              min={0}
              placeholder={optional ? "As input" : undefined}
              value={shown(props.rates[key])}
              onChange={(rate) => props.onChange({ [key]: rate ?? (optional ? undefined : Number.NaN) })}
            />
          </Field>
        );
      })}
    </div>
  );
}
