import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { Storyline } from "@/server/stories/storyline-schema.ts";

type Level = Storyline["levels"][number];

export const BLANK_LEVEL: Level = { title: "", briefing: "", instructions: "", goal: "", hints: "" };

const TEXTS = [
  { key: "briefing", label: "Briefing", help: "The player reads this when the level begins." },
  {
    key: "instructions",
    label: "Private instructions",
    help: "For the persona alone: its secrets, and how to play them.",
    optional: true,
  },
  { key: "goal", label: "Goal", help: "What the player must do. They are not shown it." },
  {
    key: "hints",
    label: "Hints",
    help: "For the guide, gentlest first. With these it is not told the goal, and so cannot give it away.",
    optional: true,
  },
] as const;

interface LevelFieldsProps {
  number: number;
  level: Level;
  onChange: (level: Level) => void;
  errorAt: (key: keyof Level) => string | undefined;
}

export function LevelFields({ number, level, onChange, errorAt }: LevelFieldsProps) {
  const bind = (key: keyof Level) => ({
    value: level[key],
    onChange: (event: { target: { value: string } }) => onChange({ ...level, [key]: event.target.value }),
  });
  return (
    <fieldset aria-label={`Level ${number}`} className="min-w-0 space-y-3 rounded-lg border bg-muted/50 p-3">
      <Field label={`Title of level ${number}`} error={errorAt("title")}>
        <Input autoComplete="off" {...bind("title")} />
      </Field>
      {TEXTS.map(({ key, ...field }) => (
        <Field key={key} {...field} error={errorAt(key)}>
          <Textarea rows={2} {...bind(key)} />
        </Field>
      ))}
    </fieldset>
  );
}
