import { Advanced } from "@/app/_components/advanced.tsx";
import { boundFields, type KeysOf } from "@/app/_components/editor/bound-fields.tsx";
import { OptionalNumber } from "@/app/_components/editor/optional-number.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { type Preset, presetSamplersSchema } from "@/server/context/preset/preset-schema.ts";

type Values = Preset["samplers"];

const EFFORTS = [
  { value: "auto", label: "Automatic" },
  { value: "min", label: "Minimal" },
  { value: "low", label: "Low" },
  { value: "medium", label: "Medium" },
  { value: "high", label: "High" },
  { value: "max", label: "Maximum" },
] as const;

export function Samplers({ value, onChange }: { value: Values; onChange: (value: Values) => void }) {
  const { set, toggle, errors } = boundFields(presetSamplersSchema, value, onChange);
  const number = (key: KeysOf<Values, number | null>, label: string, help: string) => (
    <Field label={label} help={help} error={errors[key]}>
      <OptionalNumber placeholder="Model’s choice" value={value[key]} onChange={(to) => set(key, to)} />
    </Field>
  );

  return (
    <Card>
      <CardHeader
        title="Samplers"
        description="An empty box leaves the choice to the model. What a model does not accept is left out, and the run says so."
      />
      <CardContent className="space-y-5">
        <div className="grid gap-5 sm:grid-cols-2">
          {number("temperature", "Temperature", "From 0 to 2. Higher is more surprising.")}
          {number("topP", "Top P", "From 0 to 1. Lower keeps to likelier words.")}
          {number("maxReply", "Longest reply", "In tokens. It cannot raise the model’s own limit.")}
          <Field label="Reasoning effort" help="How long a model that can think does so.">
            <Select
              className="max-w-40"
              options={EFFORTS}
              value={value.reasoningEffort ?? "auto"}
              onValueChange={(to) => set("reasoningEffort", to === "auto" ? null : to)}
            />
          </Field>
        </div>
        {toggle(
          "limitContext",
          "Limit the context",
          "An imported preset holds the context size of its author’s model. While this is off, your own model’s is used.",
        )}
        {value.limitContext &&
          number("maxContext", "Context size", "In tokens, for the prompt and the reply together.")}
        <Advanced label="More samplers">
          <div className="grid gap-5 sm:grid-cols-2">
            {number("topK", "Top K", "Only this many of the likeliest words are considered.")}
            {number("minP", "Min P", "From 0 to 1. Drops words far less likely than the best.")}
            {number("topA", "Top A", "From 0 to 1. Like Min P, but stricter when the model is sure.")}
            {number("repetitionPenalty", "Repetition penalty", "Above 1, repeated words become less likely.")}
            {number("frequencyPenalty", "Frequency penalty", "From -2 to 2. Grows with each use of a word.")}
            {number(
              "presencePenalty",
              "Presence penalty",
              "From -2 to 2. Applies once a word has been used.",
            )}
            {number("seed", "Seed", "A whole number that makes replies repeatable.")}
          </div>
        </Advanced>
      </CardContent>
    </Card>
  );
}
