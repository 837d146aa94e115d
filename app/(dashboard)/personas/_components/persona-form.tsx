"use client";

import { CircleAlert } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { get } from "react-hook-form";
import { EditorLayout } from "@/app/_components/editor/editor-layout.tsx";
import { PromptPreview } from "@/app/_components/editor/prompt-preview.tsx";
import { useEditor, type Version } from "@/app/_components/editor/use-editor.ts";
import { PersonaBooks } from "@/app/_components/lore/persona-books.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/app/_components/ui/tabs.tsx";
import { type WholePersona, wholePersonaSchema } from "@/server/personas/persona-schema.ts";
import { AboutSection } from "./form/about-section.tsx";
import { BehaviourSection } from "./form/behaviour-section.tsx";
import { CharacterSection } from "./form/character-section.tsx";
import { LevelsSection } from "./form/levels-section.tsx";
import { PreviewLevel } from "./form/preview-level.tsx";
import { SECTIONS } from "./form/sections.ts";
import { StorySection } from "./form/story-section.tsx";
import { StructureSection } from "./form/structure-section.tsx";

const TAB = parseAsStringLiteral(SECTIONS.map(({ id }) => id)).withDefault("character");

interface PersonaFormProps {
  /** Absent until the persona is first saved. */
  personaId?: string;
  saved: Version<WholePersona>;
  save: (persona: WholePersona, base: Version<WholePersona>) => Promise<{ version: number }>;
  /** The persona's own space, which keeps its picture. */
  spaceId: string;
  /** The space whose settings the preview uses. */
  previewSpaceId: string;
  canShare: boolean;
  readOnly: boolean;
}

export function PersonaForm(props: PersonaFormProps) {
  const { personaId, saved, save, spaceId, previewSpaceId, canShare, readOnly } = props;
  const { form, values, submit, bar } = useEditor({ saved, save, schema: wholePersonaSchema });
  const { errors, isSubmitted } = form.formState;
  const [tab, setTab] = useQueryState("tab", TAB);
  const [level, setLevel] = useState(1);
  const name = values.name.trim() || "Persona";
  const persona = wholePersonaSchema.safeParse({ ...values, name }).data;
  const section = { form, spaceId, readOnly };

  const panels = {
    character: <CharacterSection {...section} name={name} canShare={canShare} />,
    story: <StorySection {...section} />,
    levels: <LevelsSection {...section} personaId={personaId} />,
    lore:
      personaId && !readOnly ? (
        <PersonaBooks personaId={personaId} spaceId={spaceId} />
      ) : (
        <Alert>
          {personaId
            ? "The lorebooks of a shared persona are kept in Home. Duplicate it to get copies of them."
            : "Save the persona first. You can then give it lorebooks here."}
        </Alert>
      ),
    behaviour: <BehaviourSection {...section} />,
    mood: <StructureSection {...section} personaId={personaId} />,
    about: <AboutSection {...section} />,
  };

  return (
    <Tabs value={tab} onValueChange={(value) => setTab(TAB.parse(value))}>
      {/* Outside the form, so that someone who may only read can still change tabs. */}
      <TabsList aria-label="Parts of the persona" className="mb-5 max-sm:gap-0">
        {SECTIONS.map(({ id, label, fields }) => (
          <TabsTrigger key={id} value={id}>
            {label}
            {(isSubmitted || !persona) && fields.some((field) => get(errors, field)) && (
              <CircleAlert role="img" aria-label="needs fixing" className="size-3.5 text-danger" />
            )}
          </TabsTrigger>
        ))}
      </TabsList>
      <EditorLayout
        onSubmit={submit}
        bar={bar}
        readOnly={readOnly}
        preview={
          <PromptPreview draft={persona && { scope: { spaceId: previewSpaceId }, persona, personaId, level }}>
            {values.storyline && (
              <PreviewLevel levels={values.storyline.levels} value={level} onChange={setLevel} />
            )}
          </PromptPreview>
        }
      >
        <TabsContent key={tab} value={tab} className="mt-0 space-y-4">
          {panels[tab]}
        </TabsContent>
      </EditorLayout>
    </Tabs>
  );
}
