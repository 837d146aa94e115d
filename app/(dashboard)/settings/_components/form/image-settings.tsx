import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import { NumberSetting } from "./number-settings.tsx";
import type { SettingProps } from "./setting-props.ts";

export const ImageCount = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Images in a prompt"
    unit="at most"
    help="Past this, the model gets a note in place of the oldest. Some models take only one."
  />
);

export const ImageSide = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Longest side of an image"
    unit="pixels"
    help="A larger image is shrunk before a model sees it. Smaller ones cost less."
  />
);

export const ImageKilobytes = (props: SettingProps<number>) => (
  <NumberSetting
    {...props}
    label="Largest image file"
    unit="KB"
    help="An image is shrunk until its file is no larger than this."
  />
);

type Types = Settings["imageTypes"];

const NAMES = { jpeg: "JPEG", png: "PNG", webp: "WebP" };
const CHOICES: Types[] = [["jpeg"], ["png"], ["webp"], ["jpeg", "png"], ["jpeg", "png", "webp"]];

export function ImageTypes({ value, onChange, field }: SettingProps<Types>) {
  const choices = new Map([...CHOICES, value].map((types) => [types.join(), types]));
  return (
    <Field
      {...field}
      label="Image types that the model takes"
      help="Any other picture is converted. PNG keeps small print in screenshots sharp."
    >
      <Select
        className="max-w-xs"
        value={value.join()}
        onValueChange={(key) => onChange(choices.get(key) ?? value)}
        options={[...choices].map(([key, types]) => ({
          value: key,
          label: types.map((type) => NAMES[type]).join(", "),
        }))}
      />
    </Field>
  );
}
