import { CodeBlock } from "@/app/_components/code-block.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";

export function HowToRestore({ keyFile }: { keyFile: string | null }) {
  return (
    <Card>
      <CardHeader
        title="Restoring"
        description="Stop Troupe, and run this where you start it. What it replaces is kept."
      />
      <CardContent className="space-y-3">
        <CodeBlock wrap label="Terminal" code="npm run -s troupe -- restore FILE --replace" />
        <p className="wrap-anywhere text-muted-foreground">
          The stored keys and tokens come back only with the encryption key, which is in{" "}
          <code className="text-code">{keyFile ?? "TROUPE_SECRET"}</code>. Keep a copy of it apart from the
          backups.
        </p>
      </CardContent>
    </Card>
  );
}
