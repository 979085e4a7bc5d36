import type { GrantChoice, GrantedFields } from "../../contract/access.ts";
import { faultIn } from "../../lib/validate.ts";
import { looksPersonal } from "../../model/layer/grant.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import type { DataRecord } from "../../model/record.ts";
import { textsOf } from "../../model/record.ts";
import type { Sql } from "../../store/db/database.ts";
import { scanLayer } from "../../store/layers/features.ts";
import { foldText } from "../../store/layers/word-pattern.ts";

const SAMPLE_RECORDS = 500;

/** All that a grant may name, each with why a new grant would leave it out. */
export async function grantChoices(sql: Sql, layer: Layer): Promise<GrantChoice[]> {
  const sample: DataRecord[] = [];
  for (const part of layer.parts) {
    const first = await scanLayer<DataRecord>(
      sql,
      { ...layer, parts: [part] },
      "json_agg(f.record)",
      [],
      SAMPLE_RECORDS,
    ).next();
    sample.push(...(first.value ?? []));
  }
  const fields = fieldsOfLayer(layer).map(({ name }): GrantChoice => {
    if (layer.edits?.columns.includes(name)) return { name, leftOutAs: "own" };
    const values = sample.flatMap((record) => (Object.hasOwn(record, name) ? textsOf(record[name]) : []));
    return looksPersonal(name, values) ? { name, leftOutAs: "personal" } : { name };
  });
  return [...fields, ...(layer.areaSets ?? []).map(({ key }): GrantChoice => ({ name: key, leftOutAs: "own" }))];
}

/**
 * The fields of a grant: those that are named, or else those that it has already, or else all that are safe by default.
 * A field that it has stays in it while the layer lacks that field, as an earlier date may have it.
 */
export async function chooseFields(sql: Sql, layer: Layer, named?: string[], had?: string[]): Promise<GrantedFields> {
  const choices = await grantChoices(sql, layer);
  const known = [...new Set([...choices.map(({ name }) => name), ...(had ?? [])])];
  const find = (given: string): string => {
    const alike = known.filter((name) => foldText(name) === foldText(given.trim()));
    const name = alike.find((one) => one === given) ?? (alike.length === 1 ? alike[0] : undefined);
    if (name !== undefined) return name;
    throw faultIn("fields", `${layer.name} has no field "${given}". Its fields are: ${known.join(", ")}.`);
  };
  const fields = [
    ...new Set(named?.map(find) ?? had ?? choices.flatMap(({ name, leftOutAs }) => (leftOutAs ? [] : name))),
  ];
  return { fields, privateFields: choices.flatMap(({ name }) => (fields.includes(name) ? [] : name)) };
}
