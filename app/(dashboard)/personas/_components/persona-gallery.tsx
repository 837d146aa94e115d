"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Drama, Plus } from "lucide-react";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { PersonaCard } from "./persona-card.tsx";

export function PersonaGallery() {
  const { space, href, query: spaces } = useCurrentSpace();
  const personas = useQuery(useTRPC().personas.list.queryOptions(space ? { spaceId: space.id } : skipToken));
  const create = space?.canAdminister && (
    <Button variant="primary" asChild>
      <Link href={href("/personas/new")}>
        <Plus />
        New persona
      </Link>
    </Button>
  );

  return (
    <Page>
      <PageHeader
        title="Personas"
        description={`The characters that people can talk to in ${space?.name ?? "this server"}.`}
        action={create}
      />
      <QueryView query={space ? personas : { ...spaces, data: undefined }}>
        {(list) =>
          space && list.length > 0 ? (
            <ul className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-4">
              {list.map((persona) => (
                <PersonaCard key={persona.id} persona={persona} space={space} />
              ))}
            </ul>
          ) : (
            <EmptyState
              icon={Drama}
              title="No personas yet"
              description="A name and a few lines about who it is are enough to start."
              action={create}
            />
          )
        }
      </QueryView>
    </Page>
  );
}
