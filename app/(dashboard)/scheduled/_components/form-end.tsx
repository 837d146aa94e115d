import { Button } from "@/app/_components/ui/button.tsx";
import { DialogFooter } from "@/app/_components/ui/dialog.tsx";

interface FormEndProps {
  label: string;
  error: string | undefined;
  saving: boolean;
  onCancel: () => void;
}

export function FormEnd({ label, error, saving, onCancel }: FormEndProps) {
  return (
    <>
      {error && (
        <p role="alert" className="text-danger">
          {error}
        </p>
      )}
      <DialogFooter>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" loading={saving}>
          {label}
        </Button>
      </DialogFooter>
    </>
  );
}
