import { Advanced } from "@/app/_components/advanced.tsx";
import { boundFields } from "@/app/_components/editor/bound-fields.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { type Preset, presetSchema } from "@/server/context/preset/preset-schema.ts";

const schema = presetSchema.pick({ prefill: true, impersonationPrefill: true });

const NAMES = [
  { value: "groups", label: "In groups" },
  { value: "always", label: "Always" },
  { value: "field", label: "As the message’s name" },
  { value: "none", label: "Never" },
] as const;

const POST_PROCESSING = [
  { value: "none", label: "Only what the model needs" },
  { value: "merge", label: "Merge", description: "Neighbours with the same role are joined." },
  { value: "semi", label: "Semi-strict", description: "Later system messages also become the user’s." },
  { value: "strict", label: "Strict", description: "The user also speaks first." },
  { value: "single", label: "One message", description: "Everything is sent as one message of the user." },
] as const;

export function Behaviour({ value, onChange }: { value: Preset; onChange: (value: Preset) => void }) {
  const { set, toggle, errors } = boundFields(schema, value, onChange);
  const prefill = (key: keyof typeof schema.shape, label: string, help: string) => (
    <Field label={label} help={help} error={errors[key]}>
      <Textarea mono rows={2} value={value[key]} onChange={(event) => set(key, event.target.value)} />
    </Field>
  );

  return (
    <Card>
      <CardHeader title="Behaviour" />
      <CardContent className="space-y-5">
        {prefill(
          "prefill",
          "Prefill",
          "The model carries on from these words, which are not posted. If the list ends with an assistant prompt, only Claude gets both.",
        )}
        {toggle(
          "prefillClaudeOnly",
          "Prefill for Claude only",
          "Other models get neither this prefill nor the one for impersonating, as in SillyTavern.",
        )}
        {toggle(
          "squash",
          "Squash system messages",
          "Joins system messages that follow one another into one.",
        )}
        <Field
          label="Speakers’ names"
          help="When a message in the history starts with its author’s name. People in a group are always named."
        >
          <Select
            className="max-w-xs"
            options={NAMES}
            value={value.names}
            onValueChange={(to) => set("names", to)}
          />
        </Field>
        <Advanced label="More behaviour" open={Boolean(errors.impersonationPrefill)}>
          <Field
            label="Post-processing"
            help="Reshapes the finished prompt for a model that is particular about turns."
          >
            <Select
              className="max-w-xs"
              options={POST_PROCESSING}
              value={value.postProcessing}
              onValueChange={(to) => set("postProcessing", to)}
            />
          </Field>
          {prefill(
            "impersonationPrefill",
            "Prefill when impersonating",
            "Used instead when the model drafts a message for a person.",
          )}
          {toggle(
            "continuePrefill",
            "Continue by prefill",
            "Sends the unfinished reply last, instead of asking the model to go on.",
          )}
        </Advanced>
      </CardContent>
    </Card>
  );
}
