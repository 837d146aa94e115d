import { Alert } from "@/app/_components/ui/alert.tsx";

export function TextOnlyNotice({ reason }: { reason: string | undefined }) {
  return reason ? (
    <Alert tone="warning" title="Only the words were searched, not their meaning">
      {reason}
    </Alert>
  ) : null;
}
