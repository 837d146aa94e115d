import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";

interface PreviewLevelProps {
  levels: { title: string }[];
  value: number;
  onChange: (level: number) => void;
}

export function PreviewLevel({ levels, value, onChange }: PreviewLevelProps) {
  const options = levels.map(({ title }, index) => ({
    value: `${index + 1}`,
    label: `${index + 1}. ${title}`,
  }));
  return (
    <Field label="Story level">
      <Select
        options={options}
        value={`${Math.min(value, levels.length)}`}
        onValueChange={(level) => onChange(Number(level))}
      />
    </Field>
  );
}
