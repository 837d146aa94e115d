import { patternProblem } from "@/server/context/regex/pattern.ts";
import { type RegexScript, regexScriptSchema } from "@/server/context/regex/regex-schema.ts";
import { Advanced } from "../advanced.tsx";
import { boundFields } from "../editor/bound-fields.tsx";
import { CheckboxGroup } from "../editor/checkbox-group.tsx";
import { OptionalNumber } from "../editor/optional-number.tsx";
import { Field } from "../field.tsx";
import { Input } from "../ui/input.tsx";
import { Select } from "../ui/select.tsx";
import { Textarea } from "../ui/textarea.tsx";
import { ScriptTrial } from "./script-trial.tsx";

const PLACEMENTS = [
  { value: "user", label: "People’s messages" },
  { value: "persona", label: "The persona’s replies" },
  { value: "lore", label: "Lore" },
] as const;

const EFFECTS = [
  { value: "stored", label: "The message itself", description: "Once, when it arrives." },
  { value: "prompt", label: "Only what the model reads" },
  { value: "display", label: "Only what is shown" },
  {
    value: "both",
    label: "What is read and what is shown",
    description: "The stored message stays as it is.",
  },
] as const;

const MACROS = [
  { value: "literal", label: "Leave them as text" },
  { value: "expand", label: "Fill them in, as part of the pattern" },
  { value: "escape", label: "Fill them in, as plain text" },
] as const;

function effectOf({ promptOnly, displayOnly }: RegexScript) {
  if (promptOnly) return displayOnly ? "both" : "prompt";
  return displayOnly ? "display" : "stored";
}

export function ScriptFields({
  value,
  onChange,
}: {
  value: RegexScript;
  onChange: (value: RegexScript) => void;
}) {
  const { set, toggle, errors } = boundFields(regexScriptSchema, value, onChange);
  const effect = effectOf(value);
  const loreIsOutOfReach = value.placements.includes("lore") && !value.promptOnly;
  const help = [
    value.displayOnly &&
      "The web chat shows every change. On Discord and Telegram, a script that only removes text (an empty replacement) applies, and the others are skipped.",
    loreIsOutOfReach && "Lore is changed only by a script that changes what the model reads.",
  ]
    .filter(Boolean)
    .join(" ");
  const depth = (key: "minDepth" | "maxDepth", label: string, help: string) => (
    <Field label={label} help={help} error={errors[key] && "Enter a whole number, or leave it empty."}>
      <OptionalNumber
        step={1}
        min={0}
        placeholder="No limit"
        value={value[key]}
        onChange={(to) => set(key, to)}
      />
    </Field>
  );

  return (
    <>
      <Field label="Script name" error={errors.name}>
        <Input value={value.name} onChange={(event) => set("name", event.target.value)} />
      </Field>
      <Field
        label="Find"
        help="A regular expression. Write /pattern/g to replace every match, and /pattern/gi to ignore case too."
        error={
          errors.find ?? (value.macros === "literal" ? (patternProblem(value.find) ?? undefined) : undefined)
        }
      >
        <Textarea
          mono
          rows={1}
          spellCheck={false}
          value={value.find}
          onChange={(event) => set("find", event.target.value)}
        />
      </Field>
      <Field
        label="Replace with"
        help="{{match}} is what was found, and $1 or $<name> a group of it. Macros work too."
        error={errors.replace}
      >
        <Textarea
          mono
          rows={2}
          spellCheck={false}
          value={value.replace}
          onChange={(event) => set("replace", event.target.value)}
        />
      </Field>
      <CheckboxGroup
        label="Applies to"
        options={PLACEMENTS}
        value={value.placements}
        onChange={(to) => set("placements", to)}
      />
      <Field label="What it changes" help={help}>
        <Select
          className="max-w-sm"
          options={EFFECTS}
          value={effect}
          onValueChange={(to) =>
            onChange({
              ...value,
              promptOnly: to === "prompt" || to === "both",
              displayOnly: to === "display" || to === "both",
            })
          }
        />
      </Field>
      <ScriptTrial script={value} />
      <Advanced label="More about this script" open={Boolean(errors.minDepth || errors.maxDepth)}>
        <div className="grid gap-5 sm:grid-cols-2">
          {depth("minDepth", "From depth", "The newest message has depth 0.")}
          {depth("maxDepth", "Up to depth", "Older messages are left alone.")}
        </div>
        <Field
          label="Trim out"
          help="One text a line, deleted from whatever {{match}} and the groups insert."
          error={errors.trim}
        >
          <Textarea
            mono
            rows={2}
            value={value.trim.join("\n")}
            onChange={({ target }) => set("trim", target.value ? target.value.split("\n") : [])}
          />
        </Field>
        <Field label="Macros in the pattern">
          <Select
            className="max-w-sm"
            options={MACROS}
            value={value.macros}
            onValueChange={(to) => set("macros", to)}
          />
        </Field>
        {effect === "stored" && toggle("runOnEdit", "Run on edits", "Also when a message is edited.")}
      </Advanced>
    </>
  );
}
