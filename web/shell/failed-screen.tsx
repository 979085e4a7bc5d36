import { Button, Container } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Empty } from "../parts/states.tsx";

/** Stands in for what could not be loaded or drawn, which would otherwise blank the whole page. */
export class CatchFailure extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!("error" in this.state)) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Container role="alert" py="xl">
        <Empty icon={TriangleAlert} title="This screen could not be shown" action={reload}>
          What was saved is safe. If reloading does not help, tell whoever runs geoglean: {String(this.state.error)}
        </Empty>
      </Container>
    );
  }
}
