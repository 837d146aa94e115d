import { InheritanceNote } from "@/app/_components/field.tsx";
import { LoreSettingsFields } from "@/app/_components/lore/lore-settings-fields.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";

/** Lore's settings are inherited or overridden together. */
export function Lore({ value, onChange, field }: SettingProps<Settings["lore"]>) {
  return (
    <>
      <LoreSettingsFields value={value} onChange={onChange} />
      {field.inherited && (
        <div className="text-[0.8125rem] text-muted-foreground">
          <InheritanceNote label="Lore" {...field.inherited} />
        </div>
      )}
    </>
  );
}
