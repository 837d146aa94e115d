export function PortalSteps() {
  return (
    <ol className="list-[lower-alpha] space-y-1.5 pl-5 text-muted-foreground [&_b]:font-medium [&_b]:text-foreground">
      <li>
        Open Discord's{" "}
        <a
          className="link"
          href="https://discord.com/developers/applications"
          target="_blank"
          rel="noreferrer"
        >
          developer portal
        </a>{" "}
        and choose <b>New Application</b>.
      </li>
      <li>
        Under <b>Bot</b>, turn on <b>Message Content Intent</b> and save.
      </li>
      <li>
        On the same page, choose <b>Reset Token</b> and copy the token.
      </li>
    </ol>
  );
}
