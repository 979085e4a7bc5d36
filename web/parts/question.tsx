import { Button, Group, Modal, Text } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { isQuestion } from "./faults.ts";

interface Question {
  title: string;
  /** What a yes will lead to. */
  message: string;
  yes: string;
  no: string;
}

type Asked = Question & { answer(isYes: boolean): void };

/** The person said no, which needs no report. */
export class Declined extends Error {}

let enqueue: (asked: Asked) => void;

export function ask(question: Question): Promise<boolean> {
  return new Promise((answer) => enqueue({ ...question, answer }));
}

/** Sends a change. Where the server asks whether to replace something, so does a dialog, and a yes sends it again. */
export async function askingFirst<T>(send: (replace?: true) => Promise<T>, words: Partial<Question> = {}): Promise<T> {
  try {
    return await send();
  } catch (error) {
    if (!isQuestion(error as Error)) throw error;
    const { message } = error as Error;
    if (await ask({ title: "Replace it?", message, yes: "Replace", no: "Cancel", ...words })) return send(true);
    throw new Declined("Nothing was replaced.");
  }
}

/** Shows what `ask` asks, one question at a time and over any other dialog. The safe answer has the focus. */
export function Questions(): ReactNode {
  const [[asked], setQueue] = useState<Asked[]>([]);
  useEffect(() => {
    enqueue = (next) => setQueue((queue) => [...queue, next]);
  }, []);
  if (!asked) return null;
  const answer = (isYes: boolean): void => {
    setQueue((queue) => queue.slice(1));
    asked.answer(isYes);
  };
  return (
    <Modal opened onClose={() => answer(false)} title={asked.title} zIndex={450} withCloseButton={false}>
      <Text size="sm" style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>
        {asked.message}
      </Text>
      {/* Escape answers this question alone, and leaves a dialog beneath it open. */}
      <Group justify="flex-end" gap="xs" mt="md" onKeyDown={({ key }) => key === "Escape" && answer(false)}>
        <Button variant="default" data-autofocus data-mantine-stop-propagation onClick={() => answer(false)}>
          {asked.no}
        </Button>
        <Button color="red" data-mantine-stop-propagation onClick={() => answer(true)}>
          {asked.yes}
        </Button>
      </Group>
    </Modal>
  );
}
