/** Prose goes to the documents. A card or a chat log that was saved as text starts like JSON, and is imported. */
export async function isDocument(file: File) {
  if (/\.(pdf|docx?|md|markdown|html?)$/i.test(file.name)) return true;
  if (!/\.txt$/i.test(file.name)) return false;
  const start = await file
    .slice(0, 200)
    .text()
    .catch(() => "");
  return !/^[\s\0\ufffd]*\{/.test(start);
}
