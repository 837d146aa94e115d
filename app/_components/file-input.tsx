import type { ComponentProps } from "react";

/** The browser's file chooser, which a button opens with `ref.current.click()`. The same file can be chosen twice. */
export function FileInput({
  onFiles,
  ...props
}: ComponentProps<"input"> & { onFiles: (files: File[]) => void }) {
  return (
    <input
      {...props}
      type="file"
      hidden
      onChange={(event) => {
        onFiles([...(event.target.files ?? [])]);
        event.target.value = "";
      }}
    />
  );
}
