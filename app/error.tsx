"use client";

import type { ErrorInfo } from "next/error";
import { PageNotice } from "@/app/_components/page-notice.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

export default function PageError({ retry }: ErrorInfo) {
  const actions = (
    <>
      <Button variant="primary" onClick={() => retry()}>
        Try again
      </Button>
      <Button asChild>
        {/* A full load, which also clears whatever state caused the error. */}
        <a href="/">Go to the overview</a>
      </Button>
    </>
  );
  return (
    <PageNotice title="This page could not be shown" action={actions}>
      Something unexpected went wrong. If it happens again, check that Troupe and its database are running,
      and look for the cause in its log or in the browser’s console.
    </PageNotice>
  );
}
