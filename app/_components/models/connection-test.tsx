import { PlugZap } from "lucide-react";
import { StatusDot } from "@/app/_components/status-dot.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

interface Props {
  test: { isPending: boolean; error: { message: string } | null; data: { models: unknown[] } | undefined };
  onTest: () => void;
}

export function ConnectionTest({ test, onTest }: Props) {
  const count = test.data?.models.length;
  return (
    <div className="space-y-3 rounded-lg border bg-sidebar p-3">
      <div className="flex items-center gap-3">
        <Button loading={test.isPending} onClick={onTest}>
          <PlugZap />
          Test
        </Button>
        <p role="status">
          {count === undefined ? (
            <span className="text-muted-foreground">Asks the provider which models it has.</span>
          ) : (
            <StatusDot tone={count ? "success" : "warning"}>
              {count
                ? `It answers, and offers ${count} ${count === 1 ? "model" : "models"}.`
                : "It answers, but lists no models. Load one there, or type its id."}
            </StatusDot>
          )}
        </p>
      </div>
      {test.error && (
        <Alert tone="danger" title="The test failed">
          {test.error.message}
        </Alert>
      )}
    </div>
  );
}
