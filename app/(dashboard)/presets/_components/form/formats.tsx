import { boundFields } from "@/app/_components/editor/bound-fields.tsx";
import { MacroHelp } from "@/app/_components/editor/macro-help.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { type Preset, presetFormatsSchema } from "@/server/context/preset/preset-schema.ts";

type Values = Preset["formats"];

const FORMATS: Record<keyof Values, [label: string, help: string]> = {
  lore: ["Around lore", "The lore goes where {0} stands."],
  scenario: ["Around the scenario", "The scenario goes where {{scenario}} stands."],
  personality: ["Around the personality", "The personality goes where {{personality}} stands."],
  newChat: ["Start of a chat", "Comes before the history."],
  newGroupChat: ["Start of a group chat", "Comes before the history in a group."],
  newExample: ["Start of an example", "Comes before each example dialogue."],
  groupNudge: ["Group nudge", "Follows the history in a group, to say whose turn it is."],
  continueNudge: [
    "Continue nudge",
    "Asks the model to go on with its last reply, which is {{lastChatMessage}}.",
  ],
  impersonation: ["Impersonation", "Asks the model to draft a message in a person’s voice."],
  sendIfEmpty: [
    "When nobody has spoken",
    "Sent as the user’s message when the history ends with the persona.",
  ],
};

export function Formats({ value, onChange }: { value: Values; onChange: (value: Values) => void }) {
  const { set, errors } = boundFields(presetFormatsSchema, value, onChange);
  return (
    <Card>
      <CardHeader
        title="Formats"
        description="The words around and between the parts of a prompt. An empty one adds nothing."
      />
      <CardContent className="space-y-5">
        {presetFormatsSchema.keyof().options.map((key) => (
          <Field key={key} label={FORMATS[key][0]} help={FORMATS[key][1]} error={errors[key]}>
            <Textarea mono rows={1} value={value[key]} onChange={(event) => set(key, event.target.value)} />
          </Field>
        ))}
        <MacroHelp />
      </CardContent>
    </Card>
  );
}
