/** The runner's advice sends people to the app's screens. An exported server has none, so it says what to do there. @english-only */
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { dataReply } from '../mcp/replies';

export const REWORDINGS: [said: RegExp, meant: string][] = [
  [/the ShowOnce app is not open and this client cannot ask/, 'this client cannot ask'],
  [
    /Ask the user to open ShowOnce, then call again\. The user can also turn approval off, with “[^”]*”\./,
    'Use a client that has elicitation. The user can also turn approval off, by starting this server with --no-approval.',
  ],
  [/Ask the user to open the ShowOnce app, then call again\./, 'Call again when the user is there.'],
  [
    /choose “Allow a repeat” on that run in the ShowOnce app’s History/,
    'wait until that time has passed, or use a client that has elicitation',
  ],
  [/Save the present password on ShowOnce’s Sign-ins screen, or set/, 'Set'],
  [/Record the task again, or set/, 'Set'],
  [
    /Save the present password on ShowOnce’s Sign-ins screen\./,
    'Put the present password in the variable that this server’s README names, and restart the server.',
  ],
  [
    /Sign in on ShowOnce’s Sign-ins screen\. If the code comes from an authenticator app, set that up there, and ShowOnce makes the codes\./,
    'If the code comes from an authenticator app, put that app’s key in SHOWONCE_SECRET_TOTP.',
  ],
  [/authenticator( again)? on ShowOnce’s Sign-ins screen/, 'authenticator’s key in SHOWONCE_SECRET_TOTP'],
  [
    /open this run in ShowOnce and press “Show me where it is”/,
    'test and mend the flow in ShowOnce, then export it again',
  ],
  [/allow it in ShowOnce\./, 'allow it in ShowOnce and export the flow again.'],
  [/allow its folder in ShowOnce’s Settings/, 'start this server with --upload-folder and its folder'],
  [/let ShowOnce download one from its Record screen/, 'set SHOWONCE_BROWSER to a browser’s path'],
  [/the log in the data folder says more/, 'the server’s log on stderr says more'],
];

/** `prefix` is what this tool's variables have before a secret's name. */
export function reword(text: string, prefix = ''): string {
  const meant = REWORDINGS.reduce((so, [said, instead]) => so.replace(said, instead), text);
  return meant.replaceAll('SHOWONCE_SECRET_', `SHOWONCE_SECRET_${prefix.toUpperCase()}`);
}

/** Only a failure and `more` are ours. The rest is the site's text, and stays as it is. */
export function rewordReply(reply: CallToolResult): CallToolResult {
  const { isError, content, structuredContent: data } = reply;
  if (isError) {
    const reworded = content.map((part) => (part.type === 'text' ? { ...part, text: reword(part.text) } : part));
    return { ...reply, content: reworded };
  }
  if (typeof data?.more !== 'string') return reply;
  const told = dataReply({ ...data, more: reword(data.more) });
  return { ...told, content: [...told.content, ...content.slice(1)] };
}
