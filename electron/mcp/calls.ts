/** What the host does with a tool call. */
import {
  type CallToolRequest,
  type CallToolResult,
  ErrorCode,
  type ReadResourceResult,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Ask } from '../../shared/asks';
import { isReadOnly } from '../../shared/flow';
import { quoteList } from '../../shared/inputs';
import { FIXED_TOOL_NAMES } from '../../shared/names';
import { AppError, problemText, toProblem, toResult } from '../../shared/problem';
import { resultsOf } from '../../shared/results';
import type { Run } from '../../shared/run';
import type { Caller, Core, CropPicture, PublishedFlow } from '../host/types';
import { startCall } from './changes';
import { elicitsApproval } from './elicitation';
import { fileContent, readRunFile, runIdIn } from './files';
import { onProgress } from './progress';
import type { RecentRuns } from './recent-runs';
import { dataReply, errorReply, REPLY_CHARS, runReply, withNote } from './replies';
import { type CallContext, ProtocolError } from './server';
import { inputSchemaOf } from './tools';

/** Several clients give up on a call after 60 s, whatever progress they are sent. */
export const REPLY_WITHIN_MS = 50_000;

/** What calls need of the core. An exported server has no more than this. */
export type CallCore = Pick<
  Core,
  'events' | 'log' | 'asks' | 'repeats' | 'settings' | 'publishedFlows' | 'startPublished' | 'abandonRun'
> & { operations(caller: Caller): Pick<ReturnType<Core['operations']>, 'getRun'> };

export interface Call {
  core: CallCore;
  caller: Caller;
  context: CallContext;
  replyWithinMs: number;
  recent: RecentRuns;
  cropPicture: CropPicture;
  /** Given if the client takes elicitation: what it has been asked. */
  elicited?: WeakSet<Ask>;
}

const PAUSED = 'Ask the user to resume serving in ShowOnce.';

const Offset = z.int({ error: '“offset” must be a whole number, 0 or more.' }).min(0).nullish();
const fixedArguments = <S extends z.ZodRawShape>(shape: S) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `There is no argument named ${quoteList(issue.keys, 5)}. This tool takes ${quoteList(Object.keys(shape))}.`
        : undefined,
  });
const ListArguments = fixedArguments({ offset: Offset });
const RunArguments = fixedArguments({
  name: z.string({ error: '“name” must be the name of a flow from list_flows.' }),
  inputs: z
    .custom<Record<string, unknown>>((value) => typeof value === 'object' && !Array.isArray(value), {
      error: '“inputs” must be an object with a value for each input.',
    })
    .nullish(),
});
const GetArguments = fixedArguments({
  run_id: z.string({ error: '“run_id” must be the run_id of an earlier reply.' }),
  offset: Offset,
});

function parse<T>(schema: z.ZodType<T>, given: unknown): T {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new AppError('usage', parsed.error.issues.map((issue) => issue.message).join(' '));
}

function notPublished(name: string): string {
  return `No published flow is named ${quoteList([name])}. Call list_flows to see the ones that are.`;
}

/** The run when it ends, or as it stands when it comes to need the person, it is time to reply or the call is cancelled. */
function follow(call: Call, first: Run, knownAskId?: string): Promise<Run> {
  const { core, context, replyWithinMs } = call;
  const progressToken = context._meta?.progressToken;
  const report = onProgress((progress) => {
    if (progressToken === undefined) return;
    const params = { progressToken, ...progress };
    context.sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  });
  return new Promise((resolve) => {
    let latest = first;
    const finish = (): void => {
      clearTimeout(timer);
      core.events.off('run', update);
      resolve(latest);
    };
    const update = (run: Run): void => {
      if (run.id !== first.id) return;
      latest = run;
      report(run);
      const asksAnew = run.waitingFor && !elicitsApproval(call, run) && run.waitingFor.askId !== knownAskId;
      if (run.status !== 'running' || asksAnew) finish();
    };
    const timer = setTimeout(finish, replyWithinMs);
    context.signal.addEventListener('abort', finish);
    core.events.on('run', update);
    update(first);
  });
}

async function replyWith({ recent, cropPicture }: Call, run: Run, offset = 0, note?: string): Promise<CallToolResult> {
  const reply = note ? withNote(runReply(run), run, note) : runReply(run, offset);
  if (run.status !== 'done' || !reply.structuredContent) return reply;
  if (reply.structuredContent.run_id) recent.keep(run);
  return { ...reply, content: [...reply.content, ...(await fileContent(run, reply.structuredContent, cropPicture))] };
}

async function runFlow(call: Call, published: PublishedFlow, inputs: Record<string, unknown>): Promise<CallToolResult> {
  const { core, context } = call;
  if (context.signal.aborted) return errorReply('The call was cancelled before it began.');
  const replyAt = performance.now() + call.replyWithinMs;
  const { run: first, note } = await startCall(call, published, inputs);
  const run = await follow({ ...call, replyWithinMs: Math.max(0, replyAt - performance.now()) }, first);
  if (context.signal.aborted && run.status === 'running') core.abandonRun(run.id);
  return replyWith(call, run, 0, note);
}

/** Tests and commands may run flows that were never published, so their results are not for clients. */
async function clientsRun({ core, caller, recent }: Call, id: string): Promise<Run | undefined> {
  const found = await toResult(() => recent.get(id) ?? core.operations(caller).getRun({ id }));
  if (!found.ok && found.problem.code !== 'not_found') throw AppError.from(found.problem);
  return found.ok && found.value.caller.kind === 'mcp' ? found.value : undefined;
}

async function getRun(call: Call, given: unknown): Promise<CallToolResult> {
  const { run_id: id, offset } = parse(GetArguments, given);
  const found = await clientsRun(call, id);
  if (!found) return errorReply(`There is no run ${quoteList([id])}.`);
  return replyWith(
    call,
    found.status === 'running' ? await follow(call, found, found.waitingFor?.askId) : found,
    offset ?? 0,
  );
}

export async function readResource(call: Call, uri: string): Promise<ReadResourceResult> {
  if (call.core.settings().paused) throw new ProtocolError(ErrorCode.InternalError, `ShowOnce is paused. ${PAUSED}`);
  const id = runIdIn(uri);
  return readRunFile(id ? await clientsRun(call, id) : undefined, uri);
}

function listFlows(core: CallCore, given: unknown): CallToolResult {
  const offset = parse(ListArguments, given).offset ?? 0;
  const flows: unknown[] = [];
  let room = REPLY_CHARS - 200;
  for (const { flow } of core.publishedFlows().slice(offset)) {
    const entry = {
      name: flow.name,
      title: flow.title,
      description: flow.description,
      read_only: isReadOnly(flow),
      input_schema: inputSchemaOf(flow),
      results: resultsOf(flow).map((result) => result.name),
    };
    room -= JSON.stringify(entry).length + 1;
    if (room < 0 && flows.length > 0) {
      return dataReply({ flows, more: `For more flows, call list_flows with offset ${offset + flows.length}.` });
    }
    flows.push(entry);
  }
  return dataReply({ flows });
}

export async function callTool(call: Call, params: CallToolRequest['params']): Promise<CallToolResult> {
  const { core } = call;
  const { name, arguments: given = {} } = params;
  const find = (wanted: string): PublishedFlow | undefined =>
    core.publishedFlows().find(({ flow }) => flow.name === wanted);
  const own = find(name);
  if (!own && !FIXED_TOOL_NAMES.includes(name)) throw new ProtocolError(ErrorCode.InvalidParams, notPublished(name));
  if (core.settings().paused) {
    return errorReply(`ShowOnce is paused, so nothing was run. ${PAUSED}`);
  }
  try {
    if (own) return await runFlow(call, own, given);
    if (name === 'list_flows') return listFlows(core, given);
    if (name === 'get_run') return await getRun(call, given);
    const wanted = parse(RunArguments, given);
    const published = find(wanted.name);
    return published ? await runFlow(call, published, wanted.inputs ?? {}) : errorReply(notPublished(wanted.name));
  } catch (error) {
    if (!(error instanceof AppError)) core.log.error({ err: error, tool: name }, 'tool call failed');
    return errorReply(problemText(toProblem(error)));
  }
}
