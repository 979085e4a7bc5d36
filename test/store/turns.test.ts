import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turns } from "../../server/store/db/embedded/turns.ts";

function recorder() {
  const [turns, order] = [new Turns(), []];
  const send = (text, work = async () => {}) => turns.take(() => work(order.push(text)), text);
  return { turns, order, send, batch: () => send("batch", () => sleep(20)) };
}

test("a reader's statements all go between two batches", async () => {
  const { order, send, batch } = recorder();
  const writing = batch().then(batch).then(batch);
  for (const text of ["layers", "areas", "edits"]) await send(text);
  await writing;
  expect(order).toEqual(["batch", "layers", "areas", "edits", "batch", "batch"]);
});

test("readers that never pause do not keep a batch out", async () => {
  const { order, turns, batch } = recorder();
  await batch();
  const read = async () => {
    while (order.length < 2) await turns.take(() => sleep(1));
  };
  await Promise.all([read(), read(), batch()]);
  expect(order).toEqual(["batch", "batch"]);
});

test("closing waits for a batch that is giving way", async () => {
  const { turns, order, batch } = recorder();
  await batch();
  await Promise.all([batch(), turns.last(async () => order.push("close"))]);
  expect(order).toEqual(["batch", "batch", "close"]);
});
