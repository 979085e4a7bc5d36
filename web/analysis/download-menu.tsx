import { Button, Menu } from "@mantine/core";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { download, useAction } from "../api.ts";

export interface Offered {
  label: string;
  path: string;
  /** The name to save it under. */
  name: string;
}

export function DownloadMenu({ label, files }: { label: string; files: Offered[] }): ReactNode {
  const save = useAction(({ path, name }: Offered) => download(path, name));
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button flex="none" leftSection={<Download size={16} />} loading={save.isPending}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {files.map((file) => (
          <Menu.Item key={file.path} onClick={() => save.mutate(file)}>
            {file.label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
