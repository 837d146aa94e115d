"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { PresetForm } from "./form/preset-form.tsx";
import { PresetActions } from "./preset-actions.tsx";
import { PresetUses } from "./preset-uses.tsx";

export function EditPreset({ id }: { id: string }) {
  const query = useQuery(useTRPC().presets.get.queryOptions({ id }));
  const preset = query.data;
  const { space: chosen, spaces } = useCurrentSpace();
  const space = spaces?.find((candidate) => candidate.id === preset?.spaceId);

  return (
    <Page width="wide">
      <PageHeader
        title={preset?.name ?? "Preset"}
        description={preset && space && <PresetUses uses={preset.uses} space={space} />}
        back={{ href: inSpace("/presets", space ?? chosen), label: "Presets" }}
        action={preset && space && <PresetActions preset={preset} space={space} />}
      />
      <QueryView query={query}>{(stored) => <PresetForm stored={stored} />}</QueryView>
    </Page>
  );
}
