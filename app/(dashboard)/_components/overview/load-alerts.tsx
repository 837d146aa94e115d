import Link from "next/link";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export type Load = RouterOutputs["capacity"]["get"];

const WITHOUT = {
  worker: "No reply is written or posted. Messages wait in the queue until there is one.",
  gateway: "The bots hear nothing on Discord or Telegram.",
};

const names = new Intl.ListFormat("en");

export function LoadAlerts({ load: { missingRoles, refusedLastHour, mostRefused } }: { load: Load }) {
  return (
    <>
      {missingRoles
        .filter((role) => role !== "web")
        .map((role) => (
          <Alert key={role} tone={role === "worker" ? "danger" : "warning"} title={`No ${role} is running`}>
            {WITHOUT[role]} Start one with <code>troupe start --role {role}</code>.
          </Alert>
        ))}
      {refusedLastHour > 0 && (
        <Alert
          tone="warning"
          title={`A full queue refused ${refusedLastHour.toLocaleString("en")} message${refusedLastHour === 1 ? "" : "s"} in the last hour`}
          action={
            <Button asChild size="sm">
              <Link href="#queue">See the queue</Link>
            </Button>
          }
        >
          Most came from {names.format(mostRefused)}. If the model can take more, raise the limits or add a
          worker.
        </Alert>
      )}
    </>
  );
}
