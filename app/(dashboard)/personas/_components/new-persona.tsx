"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { type WholePersona, wholePersonaSchema } from "@/server/personas/persona-schema.ts";
import { PersonaForm } from "./persona-form.tsx";

const BLANK = { version: 0, values: { ...wholePersonaSchema.omit({ name: true }).parse({}), name: "" } };

export function NewPersona() {
  const { space, href, query } = useCurrentSpace();
  const client = useTRPCClient();
  const router = useRouter();
  const [created, setCreated] = useState(false);

  async function create(spaceId: string, persona: WholePersona) {
    const result = await client.personas.create.mutate({ spaceId, persona });
    setCreated(true);
    toast.success(`${persona.name} was created.`);
    router.replace(href(`/personas/${result.id}`));
    return result;
  }

  return (
    <Page width="wide">
      <PageHeader
        title="New persona"
        description="Only the name is needed. The preview shows what the rest adds."
        back={{ href: href("/personas"), label: "Personas" }}
      />
      <QueryView query={{ ...query, data: space }}>
        {({ id, isHome }) => (
          <PersonaForm
            key={id}
            saved={BLANK}
            save={(persona) => create(id, persona)}
            spaceId={id}
            previewSpaceId={id}
            canShare={isHome}
            readOnly={created}
          />
        )}
      </QueryView>
    </Page>
  );
}
