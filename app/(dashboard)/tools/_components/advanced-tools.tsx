import { Alert } from "@/app/_components/ui/alert.tsx";

/** The owner's part. Each card concerns the whole installation. */
export function AdvancedTools() {
  return (
    <div className="space-y-4">
      <Alert tone="info">
        These settings decide what personas can reach on this machine and its network. Only you see them, and
        a change may ask for your password.
      </Alert>
    </div>
  );
}
