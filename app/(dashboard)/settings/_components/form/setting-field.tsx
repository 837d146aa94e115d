"use client";

import type { ComponentType } from "react";
import { type Control, useController } from "react-hook-form";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { same } from "@/app/_components/editor/use-editor.ts";
import type { Layer, SettingKey, Settings } from "@/server/settings/settings-schema.ts";
import type { Draft } from "./draft.ts";
import { HistorySize, PromptRetention, RunsPerMinute, WaitingRuns } from "./number-settings.tsx";
import {
  ChannelNote,
  ChannelPrompt,
  ContentInstruction,
  ServerNote,
  SystemPrompt,
} from "./prompt-settings.tsx";
import { Model, Persona, Replies } from "./reply-settings.tsx";
import type { SettingProps } from "./setting-props.ts";
import { TimeZone } from "./time-zone.tsx";

const CONTROLS: { [Key in SettingKey]: ComponentType<SettingProps<Settings[Key]>> } = {
  enabled: Replies,
  personaId: Persona,
  modelId: Model,
  systemPrompt: SystemPrompt,
  channelPrompt: ChannelPrompt,
  serverNote: ServerNote,
  channelNote: ChannelNote,
  contentInstruction: ContentInstruction,
  historySize: HistorySize,
  timeZone: TimeZone,
  promptRetentionDays: PromptRetention,
  runsPerMinute: RunsPerMinute,
  maxWaitingRuns: WaitingRuns,
};

interface SettingFieldProps<Key> extends Pick<SettingProps<unknown>, "level" | "choices"> {
  name: Key;
  control: Control<Draft, unknown, Layer>;
  settings: RouterOutputs["settings"]["get"];
}

/** One setting's control, tied to the form and to what it inherits. */
export function SettingField<Key extends SettingKey>({
  name,
  control,
  settings,
  ...context
}: SettingFieldProps<Key>) {
  const { field, fieldState } = useController<Draft, SettingKey, Layer>({ control, name });
  const own = field.value as Draft[Key];
  const above = settings.inherited.values[name];
  const errors = fieldState.error;
  const Setting: ComponentType<SettingProps<Settings[Key]>> = CONTROLS[name];
  const inherited = {
    from: settings.inherited.from[name] ?? "the built-in default",
    overridden: own !== null,
    onReset: () => field.onChange(null),
  };

  return (
    <Setting
      {...context}
      value={own ?? above}
      // Changing a value and changing it back should not leave an override behind.
      onChange={(value) => field.onChange(same(value, above) ? null : value)}
      errors={errors}
      field={{
        error: errors?.message,
        // There is no built-in persona or model to go back to.
        inherited: above === null ? undefined : inherited,
        lockedBy: name === "modelId" ? settings.modelLockedBy : undefined,
      }}
    />
  );
}
