import { Alert } from "@/app/_components/ui/alert.tsx";
import { CommandsCard } from "./commands/commands-card.tsx";
import { LocalServersCard } from "./mcp/local-servers-card.tsx";
import { AllowedAddressesCard } from "./reach/allowed-addresses-card.tsx";
import { WebSearchCard } from "./reach/web-search-card.tsx";
import { WorkspacesCard } from "./reach/workspaces-card.tsx";

/** The owner's part. */
export function AdvancedTools() {
  return (
    <div className="space-y-4">
      <Alert tone="info">
        These settings decide what personas can reach on this machine and its network. Only you see them, and
        a change may ask for your password.
      </Alert>
      <WebSearchCard />
      <WorkspacesCard />
      <AllowedAddressesCard />
      <CommandsCard />
      <LocalServersCard />
    </div>
  );
}
