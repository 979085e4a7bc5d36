// The two reference pages that are made from the program's own descriptions. `npm run docs` rewrites them.
import { isPublicRoute } from "../../server/api/access/public-routes.ts";
import { ROUTES } from "../../server/api/app.ts";
import { documented } from "../../server/api/http/openapi.ts";
import { roleOf } from "../../server/api/http/route.ts";
import { buildProgram } from "../../server/cli/program.ts";

/** An argument's description that only repeats its place in the usage, as "the layer's name" does for `<layer>`. */
const SELF_EVIDENT = /^the [\w ]+'s (name|number)$/;

/** Fewer than this are quicker to read again than to look up. */
const MIN_SHARED_FLAGS = 3;

const cell = (text) => text.replace(/[|<]/g, "\\$&");
const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** Every command that does something, as opposed to one that only groups others. */
export function allCommands(parent = buildProgram()) {
  return parent.commands.flatMap((command) => (command.commands.length ? allCommands(command) : [command]));
}

export function nameOf(command) {
  return command.parent?.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();
}

export function commandsPage() {
  return `# Commands

Results go to standard output, and progress and messages to standard error. \`--data DIR\` or \`GEOGLEAN_DATA\` names the
data folder, by default \`./geoglean-data\`. While a server runs on that folder, commands go through it.

| Exit | Means |
| --- | --- |
| 0 | Success |
| 1 | Failure |
| 2 | A wrong call, or a file that cannot be used |
| 3 | A person is needed: a held run, a refused repair, or a doubtful replacement, which \`--replace\` confirms |

\`geoglean help COMMAND\` prints what follows.

${describeJobs().join("\n")}`;
}

function describeJobs() {
  const { commands } = buildProgram();
  const described = new Map();
  return [...new Set(commands.map((command) => command.helpGroup()))].flatMap((job) => [
    `## ${job.replace(/:$/, "")}\n`,
    ...allCommands({ commands: commands.filter((command) => command.helpGroup() === job) }).map((command) =>
      describeCommand(command, described),
    ),
  ]);
}

/** `described` has the command under which each flag first stood, so that the many shared ones are explained once. */
function describeCommand(command, described) {
  const help = command.createHelp();
  const args = command.registeredArguments
    .map((argument) => [argument.name(), help.argumentDescription(argument)])
    .filter(([, meaning]) => !SELF_EVIDENT.test(meaning));
  const flags = command.options
    .filter(({ hidden }) => !hidden)
    .map((option) => {
      const row = [option.flags, help.optionDescription(option)];
      if (!described.has(row.join())) described.set(row.join(), nameOf(command));
      return { row, long: option.long, first: described.get(row.join()) };
    });
  const namesFrom = (other) => flags.filter(({ first }) => first === other).map(({ long }) => `\`${long}\``);
  const lenders = [...new Set(flags.map(({ first }) => first))].filter(
    (other) => other !== nameOf(command) && namesFrom(other).length >= MIN_SHARED_FLAGS,
  );
  const own = flags.filter(({ first }) => !lenders.includes(first)).map(({ row }) => row);
  const rows = [
    ...[...args, ...own].map(([term, meaning]) => [`\`${term.replaceAll("|", "\\|")}\``, cell(sentence(meaning))]),
    ...lenders.map((other) => [namesFrom(other).join(", "), `As for [${other}](#${other.replaceAll(" ", "-")})`]),
  ].map((cells) => `| ${cells.join(" | ")} |\n`);
  const usage = help.commandUsage(command).replace(command.options.length ? /^/ : " [options]", "");
  const table = rows.length ? `\n| Takes | Meaning |\n| --- | --- |\n${rows.join("")}` : "";
  return `### ${nameOf(command)}\n\n\`${usage}\`\n\n${cell(sentence(command.description()))}.\n${table}`;
}

export function apiPage() {
  const rows = documented(ROUTES)
    .toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)))
    .map((route) => {
      const role = `${roleOf(route)}${isPublicRoute(route) ? ", public" : ""}`;
      return `| \`${route.method.toUpperCase()} ${route.path}\` | ${role} | ${cell(route.summary)} |\n`;
    });
  return `# API

These routes keep working from release to release. Any other that the web app calls may change. A running server describes each one's parameters and body
at \`/api/openapi.json\`. A failure answers with a 4xx or 5xx status and \`{"error": "the cause and the fix"}\`.
Its \`faults\` name each field that is wrong. A 409 changes nothing and asks for a person: send it again with \`replace\`.

\`\`\`sh
curl -H "Authorization: Bearer $TOKEN" http://127.0.0.1:4326/layers/businesses.geojson
\`\`\`

The middle column gives the least [role](../server/accounts.md) that may call the route once there are accounts. _Public_ routes
also answer a visitor, for the layers that have been made public. For the package's functions, see [Library](library.md).

| Route | Role | Does |
| --- | --- | --- |
${rows.join("")}`;
}
