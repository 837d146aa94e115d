import { Field } from "@/app/_components/field.tsx";
import { FallbackList } from "@/app/_components/models/fallback-list.tsx";
import { MODES, ROUTE_WORDS } from "@/app/_components/models/route-words.ts";
import { Select } from "@/app/_components/ui/select.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";

type Props = SettingProps<string | null>;

function OptionalModel(props: Props & { label: string; help: string; none: string }) {
  const { value, above, onChange, field, level, choices, label, help, none } = props;
  // In a channel, "none" still turns off a persona's choice.
  const changesNothing = (id: string) => id === "none" && above === null && level !== "channel";
  return (
    <Field {...field} label={label} help={help}>
      <Select
        value={value ?? "none"}
        onValueChange={(id) => onChange(changesNothing(id) ? null : id)}
        options={[{ value: "none", label: none }, ...choices.modelId]}
      />
    </Field>
  );
}

export const CheapModel = (props: Props) => (
  <OptionalModel {...props} {...ROUTE_WORDS.cheapModelId} none="None" />
);

export const StrongModel = (props: Props) => (
  <OptionalModel {...props} {...ROUTE_WORDS.strongModelId} none="None" />
);

export const SummaryModel = (props: Props) => (
  <OptionalModel {...props} {...ROUTE_WORDS.summaryModelId} none="The same as for replies" />
);

export const LabelModel = (props: Props) => (
  <OptionalModel {...props} {...ROUTE_WORDS.labelModelId} none="Any that sees images" />
);

export function Fallbacks({ value, onChange, field, choices }: SettingProps<string[]>) {
  return (
    <Field {...field} {...ROUTE_WORDS.fallbackModelIds} className="col-span-full">
      <FallbackList value={value} onChange={onChange} options={choices.modelId} />
    </Field>
  );
}

export function RoutingMode({ value, onChange, field }: SettingProps<Settings["routingMode"]>) {
  const help = MODES.find((mode) => mode.value === value)?.description;
  return (
    <Field {...field} {...ROUTE_WORDS.routingMode} help={help} className="col-span-full">
      <Select className="max-w-xs" value={value} onValueChange={onChange} options={MODES} />
    </Field>
  );
}
