import Image from "next/image";
import { useEffect, useState } from "react";

/** An image that is still being sent, straight from the disk. Nothing shows if the browser cannot draw it. */
export function LocalPreview({ file }: { file: File }) {
  const [src, setSrc] = useState<string>();
  useEffect(() => {
    if (!file.type.startsWith("image/")) return;
    const url = URL.createObjectURL(file);
    setSrc(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);
  if (!src) return null;
  return (
    <Image
      src={src}
      alt=""
      width={48}
      height={48}
      onError={() => setSrc(undefined)}
      className="absolute size-12 rounded-md object-cover opacity-40"
    />
  );
}
