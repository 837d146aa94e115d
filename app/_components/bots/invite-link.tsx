import { ExternalLink } from "lucide-react";
import { CopyButton } from "@/app/_components/copy-button.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export function InviteLink({
  url,
  spaceWord,
  primary,
}: {
  url: string;
  spaceWord: string;
  primary: boolean;
}) {
  return (
    <div className="flex flex-wrap gap-2">
      <Button asChild variant={primary ? "primary" : "secondary"}>
        <a href={url} target="_blank" rel="noreferrer">
          Add to a {spaceWord}
          <ExternalLink />
        </a>
      </Button>
      <CopyButton text={url} label="Copy the invite link" variant="ghost" size="md">
        Copy the invite link
      </CopyButton>
    </div>
  );
}
