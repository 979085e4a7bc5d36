import { type Command, Option } from "commander";

type Part = "description" | "rules" | "sql";

export function addOntology(program: Command): void {
  const command = program.command("ontology").description("list, check and choose ontologies");
  command.command("list").description("list the built-in ontologies and their fields").action(list);
  command
    .command("show")
    .description("check an ontology, and print what is generated from it")
    .argument("<ontology>", "a built-in name, or a file")
    .addOption(
      new Option("--part <part>", "what to print").choices(["description", "rules", "sql"]).default("description"),
    )
    .action(show);
  command
    .command("fit")
    .description("score how well each built-in ontology suits a page, best first")
    .argument("<page>", "a file or URL")
    .option("--ontology <file...>", "score these too")
    .action(fit);
}

async function list(): Promise<void> {
  const { builtInOntologies, compileOntology, readOntologyBundle } = await import("../../../ontology/library.ts");
  for (const name of builtInOntologies())
    console.log(`${name}: ${compileOntology(readOntologyBundle(name)).fields.join(", ")}`);
}

async function show(name: string, { part }: { part: Part }): Promise<void> {
  const { readOntologyBundle } = await import("../../../ontology/bundle.ts");
  const { compileBundle } = await import("../../../ontology/compile/compile.ts");
  const { matchingRules, recordDescription } = await import("../../../ontology/describe.ts");
  const { sqlSchema } = await import("../../../ontology/sql.ts");
  const generate = { description: recordDescription, rules: matchingRules, sql: sqlSchema }[part];
  process.stdout.write(generate(compileBundle(readOntologyBundle(name))));
}

async function fit(pageName: string, flags: { ontology?: string[] }): Promise<void> {
  const { rankOntologies, readOntologyBundle } = await import("../../../ontology/library.ts");
  const { openOne } = await import("../../support/open-pages.ts");
  const fits = rankOntologies(await openOne(pageName), { own: flags.ontology?.map(readOntologyBundle) });
  for (const { name, suitability, suits, records } of fits) {
    const count = `${records.length} ${records.length === 1 ? "record" : "records"}`;
    console.log(`${suitability.toFixed(2)}  ${name}: ${suits ? `suits, ${count}` : "does not suit"}`);
  }
}
