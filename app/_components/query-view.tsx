"use client";

import type { ReactNode } from "react";
import { ErrorState } from "./error-state.tsx";
import { Skeleton } from "./ui/skeleton.tsx";

interface Props<Data> {
  query: {
    data: Data | undefined;
    error: { message: string } | null;
    isFetching: boolean;
    refetch: () => unknown;
  };
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, its failure with a retry, or a placeholder. Data that has loaded stays through a failed refresh. */
export function QueryView<Data>({ query, loading = <Skeleton className="h-48" />, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return loading;
  return <ErrorState error={query.error} onRetry={() => query.refetch()} retrying={query.isFetching} />;
}
