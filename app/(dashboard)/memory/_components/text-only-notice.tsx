/** For one search, which can fall back to words while the page's own notice has nothing to say. */
export function TextOnlyNotice({ reason }: { reason: string | undefined }) {
  return reason ? (
    <p role="status" className="text-warning">
      Only the words were compared, not their meaning. {reason}
    </p>
  ) : null;
}
