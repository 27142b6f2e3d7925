/** Environment variables: those that belong to one caller, and those that MCP clients strip from their servers. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { writeWhole } from './home';

type Variables = Record<string, string>;

const DISPLAY = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_SESSION_TYPE'];
/** What leads to the keychain on Linux. */
const SESSION = [
  'DBUS_SESSION_BUS_ADDRESS',
  'XDG_RUNTIME_DIR',
  'XDG_CURRENT_DESKTOP',
  'DESKTOP_SESSION',
  'KDE_SESSION_VERSION',
];
const PROXY = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]);
const GROUPS = [DISPLAY, SESSION, PROXY];
const SECRET_PREFIX = 'SHOWONCE_SECRET_';
const SAVED_FILE = 'environment.json';

const Variables = z.record(z.string(), z.string());
export const CallerVariables = z.object({
  browser: z.string().optional(),
  secrets: Variables.optional(),
  environment: Variables.optional(),
});
export type CallerVariables = z.infer<typeof CallerVariables>;

function pick(env: NodeJS.ProcessEnv, names: string[]): Variables {
  return Object.fromEntries(names.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
}

export function callerVariables(env: NodeJS.ProcessEnv): CallerVariables {
  const browser = env.SHOWONCE_BROWSER;
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    name.startsWith(SECRET_PREFIX) && value ? [[name.slice(SECRET_PREFIX.length).toLowerCase(), value]] : [],
  );
  return {
    ...(browser && { browser: /^[a-z][a-z0-9+.-]+:\/\//i.test(browser) ? browser : resolve(browser) }),
    secrets: Object.fromEntries(secrets),
    environment: pick(env, GROUPS.flat()),
  };
}

/** Whether the variable must not reach other callers, or the programs that the host starts. */
export function isPrivate(name: string): boolean {
  return name === 'SHOWONCE_BROWSER' || name === 'SHOWONCE_TOKEN' || name.startsWith(SECRET_PREFIX);
}

/** Remembers the variables of a normal start, without a proxy's user name and password. */
export function saveEnvironment(home: string, env: NodeJS.ProcessEnv): void {
  const saved = pick(env, GROUPS.flat());
  for (const [name, value] of Object.entries(pick(env, PROXY))) saved[name] = value.replace(/^(\w+:\/\/)?.*@/s, '$1');
  // A start from cron or ssh says nothing about the desktop, so what is known of it stays.
  const hasDesktop = Object.keys(pick(env, DISPLAY)).some((name) => name.endsWith('DISPLAY'));
  const kept = hasDesktop ? {} : pick(savedEnvironment(home), [...DISPLAY, ...SESSION]);
  try {
    writeWhole(join(home, SAVED_FILE), JSON.stringify({ ...saved, ...kept }), 0o600);
  } catch {
    // A full disk must not stop the start: the variables saved before still serve.
  }
}

function savedEnvironment(home: string): Variables {
  try {
    return Variables.parse(JSON.parse(readFileSync(join(home, SAVED_FILE), 'utf8')));
  } catch {
    return {};
  }
}

/** Adds each saved group of variables that `env` lacks entirely. Half of one session and half of another would not work. */
export function restoreEnvironment(home: string, env: NodeJS.ProcessEnv, groups = GROUPS): NodeJS.ProcessEnv {
  const saved = savedEnvironment(home);
  const missing = groups.filter((group) => group.every((name) => env[name] === undefined));
  return { ...env, ...pick(saved, missing.flat()) };
}

/** For a host that many callers share. Each of them brings its own browser, secrets and proxy. */
export function sharedHostEnvironment(home: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const all = Object.entries(restoreEnvironment(home, env, [SESSION]));
  return Object.fromEntries(all.filter(([name]) => !isPrivate(name) && !PROXY.includes(name)));
}

/** The AppImage that this process runs from. The variable alone proves nothing: children of any AppImage inherit it. */
export function appImagePath(): string | undefined {
  const { APPIMAGE, APPDIR } = process.env;
  return APPDIR && process.execPath.startsWith(APPDIR) ? APPIMAGE : undefined;
}
