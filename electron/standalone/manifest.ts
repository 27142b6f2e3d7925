/** The manifest of an exported server: which tools it has, and what each needs. @english-only */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { version } from '../../package.json';
import { type Flow, isReadOnly } from '../../shared/flow';
import { AppError } from '../../shared/problem';
import { Name } from '../../shared/schema';
import { readFlowFile } from '../formats/flow-file';
import { fileFault } from '../host/process/home';
import { toolOf } from '../mcp/tools';
import { variablesOf } from './secrets';

export const MANIFEST_FILE = 'manifest.json';
const FORMAT = 'showonce-server';
const Listed = z.object({ format: z.literal(FORMAT), tools: z.array(z.object({ name: Name })) });

export const flowFileOf = (name: string): string => `flows/${name}.flow.json`;

export function manifestOf(flows: Flow[]): object {
  return {
    format: FORMAT,
    exportedBy: `ShowOnce ${version}`,
    tools: flows.map((flow) => ({
      ...toolOf(flow),
      flow: flowFileOf(flow.name),
      sites: flow.sites,
      changesSomething: !isReadOnly(flow),
      secrets: variablesOf(flow, flows),
    })),
  };
}

/** Undefined if the folder is not an exported server. */
export function toolNamesIn(folder: string): string[] | undefined {
  try {
    const text = new TextDecoder().decode(readFileSync(join(folder, MANIFEST_FILE)));
    return [...new Set(Listed.parse(JSON.parse(text)).tools.map(({ name }) => name))];
  } catch {
    return undefined;
  }
}

export function readFlows(folder: string): Flow[] {
  const damaged = (message: string): AppError =>
    new AppError('damaged', message, { advice: 'Export the server again.' });
  const names = toolNamesIn(folder);
  if (!names) throw damaged(`${join(folder, MANIFEST_FILE)} is missing or damaged.`);
  return names.map((name) => {
    const file = join(folder, flowFileOf(name));
    try {
      return { ...readFlowFile(readFileSync(file)), name };
    } catch (error) {
      throw damaged(`${file} cannot be read: ${fileFault(error).replace(/\.$/, '')}.`);
    }
  });
}
