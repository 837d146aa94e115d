"use client";

import { useQuery } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { Advanced } from "@/app/_components/advanced.tsx";
import { EditorLayout } from "@/app/_components/editor/editor-layout.tsx";
import { MacroHelp } from "@/app/_components/editor/macro-help.tsx";
import { PromptPreview } from "@/app/_components/editor/prompt-preview.tsx";
import { same, useEditor } from "@/app/_components/editor/use-editor.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import {
  levelOf,
  type Scope,
  SETTING_KEYS,
  SETTING_LEVELS,
  type SettingKey,
} from "@/server/settings/settings-schema.ts";
import { type Choices, useChoices } from "../use-choices.tsx";
import { draftSchema, toDraft } from "./draft.ts";
import { SettingField } from "./setting-field.tsx";

type Section = "replies" | "prompts" | "conversation" | "advanced";

const SECTIONS: Record<SettingKey, Section> = {
  enabled: "replies",
  personaId: "replies",
  modelId: "replies",
  systemPrompt: "prompts",
  channelPrompt: "prompts",
  serverNote: "prompts",
  channelNote: "prompts",
  historySize: "conversation",
  timeZone: "conversation",
  contentInstruction: "advanced",
  promptRetentionDays: "advanced",
  runsPerMinute: "advanced",
  maxWaitingRuns: "advanced",
};

const NEEDS_CHANNELS: SettingKey[] = ["enabled", "contentInstruction"];

interface SettingsFormProps {
  scope: Scope;
  isHome?: boolean;
}

/** The one form for the installation, a server and a channel. */
export function SettingsForm(props: SettingsFormProps) {
  const settings = useQuery(useTRPC().settings.get.queryOptions(props.scope));
  const choices = useChoices(props.scope.spaceId);
  return (
    <QueryView query={settings}>
      {(settings) => (
        <QueryView query={choices}>
          {(choices) => <LoadedForm {...props} settings={settings} choices={choices} />}
        </QueryView>
      )}
    </QueryView>
  );
}

interface LoadedFormProps extends SettingsFormProps {
  settings: RouterOutputs["settings"]["get"];
  choices: Choices;
}

function LoadedForm({ scope, isHome, settings, choices }: LoadedFormProps) {
  const client = useTRPCClient();
  const { form, values, submit, bar } = useEditor({
    saved: { version: settings.version, values: toDraft(settings.own) },
    schema: draftSchema,
    save(layer, base) {
      const changed = SETTING_KEYS.filter((key) => !same(layer[key] ?? null, base.values[key]));
      return client.settings.update.mutate({
        scope,
        version: base.version,
        set: Object.fromEntries(changed.map((key) => [key, layer[key]])),
        unset: changed.filter((key) => layer[key] === undefined),
      });
    },
  });
  const { errors } = form.formState;
  const layer = draftSchema.safeParse(values).data;

  const level = levelOf(scope);
  const keysIn = (section: Section) =>
    SETTING_KEYS.filter(
      (key) =>
        SECTIONS[key] === section &&
        SETTING_LEVELS[key].includes(level) &&
        !(isHome && NEEDS_CHANNELS.includes(key)),
    );
  const fieldsIn = (section: Section) =>
    keysIn(section).map((name) => (
      <SettingField key={name} name={name} control={form.control} {...{ level, settings, choices }} />
    ));

  return (
    <EditorLayout
      onSubmit={submit}
      bar={bar}
      preview={<PromptPreview draft={layer && { scope, settings: layer }} />}
    >
      <Card>
        <CardHeader title="Who answers" />
        <CardContent className="grid gap-5 sm:grid-cols-2">{fieldsIn("replies")}</CardContent>
      </Card>
      <Card>
        <CardHeader title="Prompts" />
        <CardContent className="space-y-5">
          {fieldsIn("prompts")}
          <MacroHelp />
        </CardContent>
      </Card>
      <Card>
        <CardHeader title="Conversation" />
        <CardContent className="space-y-5">
          {fieldsIn("conversation")}
          <Advanced open={keysIn("advanced").some((key) => errors[key])}>{fieldsIn("advanced")}</Advanced>
        </CardContent>
      </Card>
    </EditorLayout>
  );
}
