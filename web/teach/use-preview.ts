import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Preview, Teaching } from "../../server/contract/teaching.ts";
import { post } from "../api.ts";

export interface Previewing {
  /** The last that came, which may be of an earlier table. */
  preview?: Preview;
  isLearning: boolean;
  error: Error | null;
  retry(): void;
}

/** Learns again after each change. Changes that are made while the server works are sent together afterwards. */
export function usePreview(teaching: Teaching): Previewing {
  const [asked, setAsked] = useState(teaching);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["teach preview", asked],
    queryFn: () => post<Preview>("/api/teach/preview", asked),
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  useEffect(() => void (isFetching || setAsked(teaching)), [isFetching, teaching]);
  return { preview: data, isLearning: isFetching || asked !== teaching, error, retry: refetch };
}
