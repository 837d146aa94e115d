"use client";

import { useQuery } from "@tanstack/react-query";
import { Milestone, Trash2 } from "lucide-react";
import { useController } from "react-hook-form";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { type Storyline, storylineSchema } from "@/server/stories/storyline-schema.ts";
import { BLANK_LEVEL, LevelFields } from "./level-fields.tsx";
import { ListEditor } from "./list-editor.tsx";
import type { SectionProps } from "./section-props.ts";

const BLANK: Storyline = { title: "", levels: [BLANK_LEVEL], guideId: null, ending: "" };
const NO_GUIDE = "none";

export function LevelsSection({ form, spaceId, readOnly, personaId }: SectionProps & { personaId?: string }) {
  const { field, formState } = useController({ control: form.control, name: "storyline" });
  const personas = useQuery(useTRPC().personas.list.queryOptions({ spaceId }, { enabled: !readOnly }));
  const story = field.value;
  if (!story) {
    return (
      <EmptyState
        icon={Milestone}
        title="No story levels"
        description="Turn a conversation into a game: each level has a briefing for the player, secrets for the persona and a goal that opens the next."
        action={<Button onClick={() => field.onChange(BLANK)}>Write a story in levels</Button>}
      />
    );
  }

  const set = (changes: Partial<Storyline>) => field.onChange({ ...story, ...changes });
  // What is only not written yet is no mistake until a save has been tried.
  const issues = storylineSchema
    .safeParse(story)
    .error?.issues.filter(({ code }) => formState.isSubmitted || code === "too_big");
  const errorAt = (...path: (string | number)[]) =>
    issues?.find((issue) => issue.path.join() === path.join())?.message;
  const guides = [
    { value: NO_GUIDE, label: "No guide" },
    ...(personas.data ?? []).flatMap(({ id, name }) => (id === personaId ? [] : { value: id, label: name })),
  ];

  function remove() {
    field.onChange(null);
    toast("The story was removed.", { action: { label: "Undo", onClick: () => field.onChange(story) } });
  }

  return (
    <>
      <Card>
        <CardHeader
          title="A story in levels"
          description="It begins wherever this persona is spoken to. Changes reach those who are already playing."
        />
        <CardContent className="space-y-5">
          <Field label="Story title" error={errorAt("title")}>
            <Input
              autoComplete="off"
              value={story.title}
              onChange={(event) => set({ title: event.target.value })}
            />
          </Field>
          <Field
            label="Guide"
            help="Gives hints in a second tab of the web chat, and for /guide. If this persona is shared, share its guide too."
            error={personas.error?.message}
          >
            <Select
              options={guides}
              value={guides.find(({ value }) => value === (story.guideId ?? NO_GUIDE))?.value}
              placeholder={personas.data ? "A persona that is no longer here" : "Another persona"}
              onValueChange={(id) => set({ guideId: id === NO_GUIDE ? null : id })}
            />
          </Field>
        </CardContent>
      </Card>
      <ListEditor
        title="Levels"
        description="The persona is told of one level at a time, and moves on when it judges the goal met."
        noun="level"
        blank={BLANK_LEVEL}
        items={story.levels}
        onChange={(levels) => set({ levels })}
        error={errorAt("levels")}
      >
        {(level, index, change) => (
          <LevelFields
            number={index + 1}
            level={level}
            onChange={change}
            errorAt={(key) => errorAt("levels", index, key)}
          />
        )}
      </ListEditor>
      <Card>
        <CardContent className="space-y-5">
          <Field
            label="Ending"
            optional
            help="The player reads this after the last level."
            error={errorAt("ending")}
          >
            <Textarea
              rows={3}
              value={story.ending}
              onChange={(event) => set({ ending: event.target.value })}
            />
          </Field>
          <Button size="sm" onClick={remove}>
            <Trash2 />
            Remove the story
          </Button>
        </CardContent>
      </Card>
    </>
  );
}
