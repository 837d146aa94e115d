import { Button } from "../ui/button.tsx";

interface UnsentProps {
  reason: string;
  disabled: boolean;
  onSend: () => void;
  onEdit: () => void;
}

export function Unsent({ reason, disabled, onSend, onEdit }: UnsentProps) {
  return (
    <div className="mt-1.5 flex flex-wrap items-center justify-end gap-2">
      <p role="alert" className="text-right text-danger text-xs">
        Not sent. {reason}
      </p>
      <Button size="sm" variant="ghost" onClick={onEdit}>
        Edit
      </Button>
      <Button size="sm" disabled={disabled} onClick={onSend}>
        Send again
      </Button>
    </div>
  );
}
