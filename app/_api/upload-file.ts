const BROKE_OFF =
  "The upload broke off. Check the connection, and that the file has at most 32 MB, or a chat log 200 MB.";

/** Posts a file as it is. Unlike `fetch`, this can say how much of it has gone. */
export function uploadFile<Answer>(
  path: string,
  query: Record<string, string>,
  file: File,
  onProgress: (share: number) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `${path}?${new URLSearchParams({ name: file.name, ...query })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
    request.onerror = () => reject(new Error(BROKE_OFF));
    request.onload = () => {
      const { status, response } = request;
      if (status === 200 && response) resolve(response);
      else
        reject(
          new Error(response?.error?.message ?? `A proxy in front of Troupe refused the upload (${status}).`),
        );
    };
    request.send(file);
  });
}
