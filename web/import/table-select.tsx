import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FileTable } from "../../server/contract/imports.ts";
import { ALL_TABLES } from "../../server/model/source/file-account.ts";
import { upload } from "../api.ts";
import { counted } from "../parts/wording.ts";

interface Props {
  /** Tells this choice of files from the last. */
  id: string;
  files: File[];
  encoding?: string;
  size?: "xs" | "sm";
  value?: string;
  onChange(table: string): void;
}

/** Chooses among a file's sheets or layers. With only one, there is nothing to show. */
export function TableSelect({ id, files, encoding, size = "xs", value, onChange }: Props): ReactNode {
  const { data: tables = [] } = useQuery({
    queryKey: ["file tables", id, encoding],
    queryFn: () => upload<FileTable[]>("/api/imports/tables", files, { encoding }),
    staleTime: Infinity,
    retry: false,
  });
  if (tables.length < 2) return null;
  const options = tables.map(({ name, rows, isHidden }) => ({
    value: name,
    label: `${name} (${counted(rows, "row")}${isHidden ? ", hidden" : ""})`,
  }));
  return (
    <NativeSelect
      size={size}
      label="Sheet or layer"
      data={[
        ...(value ? [] : [{ value: "", label: "Choose one" }]),
        ...options,
        { value: ALL_TABLES, label: "All that have the same columns" },
      ]}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
