import { z } from 'zod';
import { intervalMs } from './intervals';
import { isModelAddress } from './model-address';
import { isSiteList } from './site-list';

export function foldersIn(text: string): string[] {
  return text.split(';').flatMap((folder) => folder.trim() || []);
}

const SiteList = z.string().max(10_000).refine(isSiteList).default('');

export const Settings = z.object({
  /** The port of MCP over HTTP on 127.0.0.1. 0 takes any free one. */
  port: z.int().min(0).max(65_535).default(47_821),
  /** While paused, clients are told so and no call runs. */
  paused: z.boolean().default(false),
  /** How often published flows that only read are checked. */
  healthChecks: z
    .string()
    .refine((text) => text === 'off' || intervalMs(text) !== undefined)
    .default('daily'),
  /** The most runs under way in one browser, and on one site. */
  runsAtOnce: z.int().min(1).max(64).default(4),
  runsPerSite: z.int().min(1).max(64).default(4),
  /** The most runs that are waiting or under way. Further ones are refused. */
  queueSize: z.int().min(1).max(1000).default(250),
  /** Flows that only read may learn a faster way than their steps. */
  shortcuts: z.boolean().default(true),
  /** MCP clients may explore the allowed sites with the browser tools, and save drafts. */
  browserTools: z.boolean().default(false),
  allowedSites: SiteList,
  /** The allowed sites on which they may use a saved sign-in. */
  signInSites: SiteList,
  /** Adds `evaluate_script` to the browser tools. */
  allowScripts: z.boolean().default(false),
  /** The window may ask a model to make and repair flows. Its key is a secret, and no setting. */
  useModel: z.boolean().default(false),
  modelAddress: z.string().refine(isModelAddress).default(''),
  modelName: z.string().max(300).default(''),
  modelSteps: z.int().min(1).max(200).default(15),
  modelSeconds: z.int().min(1).max(1800).default(120),
  /** It gets a picture of the page at each step. */
  modelSees: z.boolean().default(false),
  startAtLogin: z.boolean().default(false),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  language: z.enum(['system', 'en', 'zh-CN']).default('system'),
  /** The first-run guide was finished or put away. */
  guideDone: z.boolean().default(false),
  /** The attribute that sites use to mark elements for tests. */
  testIdAttribute: z
    .string()
    .regex(/^[a-zA-Z][\w-]{0,60}$/)
    .default('data-testid'),
  /** The folders that runs may upload files from, with semicolons between them. */
  uploadFolders: z
    .string()
    .max(10_000)
    .refine((text) => foldersIn(text).every((folder) => /^(\/|[a-z]:[\\/]|\\\\)/i.test(folder)))
    .default(''),
  /** Runs that ended longer ago are removed. 0 is no limit. */
  historyDays: z.int().min(0).max(36_500).default(365),
  /** The oldest runs are removed until the history fits. 0 is no limit. */
  historyMegabytes: z.int().min(0).max(1_000_000).default(2000),
});
export type Settings = z.infer<typeof Settings>;

/** What each setting takes, for error messages. */
export const SETTING_RULES: Record<keyof Settings, string> = {
  port: 'a whole number from 0 to 65535',
  paused: 'true or false',
  healthChecks: 'off, hourly, daily, weekly, or a time such as 30m, 6h or 2d',
  runsAtOnce: 'a whole number from 1 to 64',
  runsPerSite: 'a whole number from 1 to 64',
  queueSize: 'a whole number from 1 to 1000',
  shortcuts: 'true or false',
  browserTools: 'true or false',
  allowedSites: 'sites such as example.com, *.example.org or localhost:3000, with commas between them',
  signInSites: 'sites such as example.com, *.example.org or localhost:3000, with commas between them',
  allowScripts: 'true or false',
  useModel: 'true or false',
  modelAddress: 'a web address such as https://example.com/v1, with no key in it',
  modelName: 'a model’s name, of up to 300 characters',
  modelSteps: 'a whole number from 1 to 200',
  modelSeconds: 'a whole number from 1 to 1800',
  modelSees: 'true or false',
  startAtLogin: 'true or false',
  theme: 'system, light or dark',
  language: 'system, en or zh-CN',
  guideDone: 'true or false',
  testIdAttribute: 'an attribute name such as data-testid',
  uploadFolders: 'whole paths of folders, with semicolons between them',
  historyDays: 'a whole number of days up to 36500, or 0 for no limit',
  historyMegabytes: 'a whole number of megabytes up to 1000000, or 0 for no limit',
};
