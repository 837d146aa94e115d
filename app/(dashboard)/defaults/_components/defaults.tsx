import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { SettingsForm } from "../../settings/_components/form/settings-form.tsx";

export function Defaults() {
  return (
    <Page width="wide">
      <PageHeader
        title="Defaults"
        description="What every server inherits, unless it or one of its channels says otherwise."
      />
      <SettingsForm scope={{}} />
    </Page>
  );
}
