import Link from "next/link";
import { PageNotice } from "@/app/_components/page-notice.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export default function NotFound() {
  const home = (
    <Button asChild variant="primary">
      <Link href="/">Go to the overview</Link>
    </Button>
  );
  return (
    <PageNotice title="Page not found" action={home}>
      Nothing is playing at this address. The link may be mistyped, or what it led to was deleted.
    </PageNotice>
  );
}
