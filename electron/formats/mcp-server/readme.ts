/** The README of an exported server. @english-only */
import { type Flow, isReadOnly } from '../../../shared/flow';
import { variablesOf } from '../../standalone/secrets';

/** A user's words, as one line that Markdown shows as it is. */
const asText = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\`*_[\]<>|&~]/g, '\\$&');

export function secretVariables(flows: Flow[]): string[] {
  return [...new Set(flows.flatMap((flow) => variablesOf(flow, flows)))];
}

/** The entry for a client's list of servers. */
export function clientEntry(name: string, flows: Flow[], serverFile: string): string {
  const variables = secretVariables(flows);
  const env = variables.length > 0 ? Object.fromEntries(variables.map((variable) => [variable, ''])) : undefined;
  return JSON.stringify({ mcpServers: { [name]: { command: 'node', args: [serverFile], env } } }, null, 2);
}

export function readmeOf(name: string, flows: Flow[]): string {
  const rows = flows.map((flow) => {
    const secrets = variablesOf(flow, flows).map((variable) => `\`${variable}\``);
    const does = asText(flow.description || flow.title);
    return `| \`${flow.name}\` | ${does} | ${isReadOnly(flow) ? 'No' : 'Yes'} | ${secrets.join(', ') || 'None'} |`;
  });
  return `# ${name}

An MCP server that replays browser tasks recorded with ShowOnce. It needs Node 20.19 or later, and Chrome, Edge or
Chromium. Add it to your client's servers, with this folder's path and the values of any secrets:

\`\`\`json
${clientEntry(name, flows, '/path/to/this/folder/server.js')}
\`\`\`

| Tool | Does | Changes something | Secrets |
| --- | --- | --- | --- |
${rows.join('\n')}

A tool that changes something asks for approval through the client (elicitation). With a client that cannot ask, it
refuses to run, unless you add \`--no-approval\` to \`args\`.

| Setting | Does |
| --- | --- |
| \`SHOWONCE_BROWSER\` | A browser's path, or the address of a running one, in place of the one that is found |
| \`--upload-folder FOLDER\` | Lets tools upload the files in that folder |
| \`--data FOLDER\` | Where downloads and the note of recent changes go, in place of \`~/.showonce-servers/\` |

This folder holds no password or session. If it was copied without \`node_modules\`, run \`npm install\` in it.
To change a tool, edit it in ShowOnce and export it to this folder again.
`;
}
