/** Gitea, an issue tracker whose pages come from the server, with one private repository. */
import { chownSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { ACCOUNT, type Api, apiAt, startApp } from './app';
import { installed, need, output } from './install';

const VERSION = '1.25.5';
const REPOSITORY = 'harbour/repairs';
const COLLEAGUES = ['noor', 'tomas'];
const LABELS = { electrical: '#1f6feb', hull: '#2da44e', safety: '#cf222e', 'safety check': '#bf8700' };
const FAULTS = ['Bilge pump leaks', 'Radar shows no echo', 'Anchor winch jams', 'Cabin heater smokes', 'Rudder sticks'];
const BOATS = [
  'Albatross',
  'Curlew',
  'Dunlin',
  'Fulmar',
  'Gannet',
  'Kittiwake',
  'Möwe',
  'Petrel',
  'Puffin & Tern',
  'Skua',
];

export interface Issue {
  number: number;
  title: string;
  body: string;
  state: 'open' | 'closed';
  labels: { name: string }[];
  assignees: { login: string }[] | null;
}

function install(): Promise<string> {
  return installed(`gitea-${VERSION}`, (folder) => {
    need(
      'micromamba',
      'It fetches Gitea from conda-forge. Install it as its manual says (mamba.readthedocs.io, “Micromamba Installation”), and run this again.',
    );
    const source = ['--override-channels', '--channel', 'conda-forge', '--no-deps', `gitea=${VERSION}`];
    return output(['micromamba', 'create', '--yes', '--always-copy', '--prefix', join(folder, 'env'), ...source]);
  });
}

/** Gitea refuses to run as root. */
async function owner(): Promise<{ username: string; uid: number; gid: number }> {
  if (userInfo().uid !== 0) return userInfo();
  const id = async (flag: string): Promise<number> => Number(await output(['id', flag, 'nobody']));
  return { username: 'nobody', uid: await id('-u'), gid: await id('-g') };
}

/** Everything that would reach beyond this machine is off. */
function settings(username: string, port: number, folder: string): string {
  const sections = {
    server: { HTTP_ADDR: '127.0.0.1', HTTP_PORT: port, DOMAIN: '127.0.0.1', OFFLINE_MODE: true, DISABLE_SSH: true },
    database: { DB_TYPE: 'sqlite3', SQLITE_JOURNAL_MODE: 'WAL' },
    security: { INSTALL_LOCK: true },
    session: { PROVIDER: 'file', PROVIDER_CONFIG: join(folder, 'sessions') },
    indexer: { ISSUE_INDEXER_TYPE: 'db' },
    openid: { ENABLE_OPENID_SIGNIN: false },
    actions: { ENABLED: false },
    'cron.update_checker': { ENABLED: false },
    log: { LEVEL: 'Warn' },
  };
  const lines = Object.entries(sections).flatMap(([section, values]) => [
    `[${section}]`,
    ...Object.entries(values).map((pair) => pair.join(' = ')),
  ]);
  return ['APP_NAME = Harbour Yard', `RUN_USER = ${username}`, ...lines].join('\n');
}

/** 50 issues, of which 43 are open: three pages of them. Each has one label. */
async function seed(api: Api): Promise<void> {
  const [organisation, name] = REPOSITORY.split('/');
  const repository = `repos/${REPOSITORY}`;
  await api('orgs', { username: organisation });
  await api(`orgs/${organisation}/repos`, { name, private: true, auto_init: true });
  for (const username of COLLEAGUES) {
    await api('admin/users', { username, email: `${username}@harbour.test`, password: ACCOUNT.password });
    await api(`${repository}/collaborators/${username}`, { permission: 'write' }, 'PUT');
  }
  const labels: number[] = [];
  for (const [label, color] of Object.entries(LABELS))
    labels.push((await api<{ id: number }>(`${repository}/labels`, { name: label, color })).id);
  const titles = BOATS.flatMap((boat) => FAULTS.map((fault) => `${fault} on ${boat}`));
  for (const [index, title] of titles.entries()) {
    const body = `Berth ${index + 101}. The estimate is ${(index + 3) * 45} EUR.`;
    await api(`${repository}/issues`, {
      title,
      body,
      labels: [labels[index % labels.length]],
      closed: index % 7 === 6,
    });
  }
}

export async function startGitea() {
  const program = join(await install(), 'env', 'bin', 'gitea');
  need('git', 'Gitea keeps its repositories with it. Install it and run this again.');
  return startApp('gitea', async ({ folder, port, url, serve }) => {
    const { username, uid, gid } = await owner();
    const config = join(folder, 'app.ini');
    writeFileSync(config, settings(username, port, folder));
    for (const path of [folder, config]) chownSync(path, uid, gid);
    const options = { uid, gid, cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: username } };
    const gitea = [program, '--work-path', folder, '--config', config];
    await output([...gitea, 'migrate'], options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EACCES') throw error;
      throw new Error(`The user ${username} cannot run ${program}. Set SHOWONCE_TEST_APPS to a folder open to all.`);
    });
    const person = ['--username', ACCOUNT.name, '--password', ACCOUNT.password, '--email', 'maria@harbour.test'];
    const created = await output(
      [...gitea, 'admin', 'user', 'create', '--admin', '--access-token', ...person],
      options,
    );
    await serve([...gitea, 'web'], '/api/healthz', options);
    const api = apiAt(`${url}/api/v1/`, `token ${/\b[0-9a-f]{40}\b/.exec(created)?.[0]}`);
    await seed(api);
    return {
      /** The page that lists the repository's open issues, 20 at a time. */
      issuesUrl: `${url}/${REPOSITORY}/issues`,
      endSessions: () => rmSync(join(folder, 'sessions'), { recursive: true }),
      /** Paths are those after `/api/v1/`. */
      api,
      /** Every issue, open or closed, newest first. */
      async issues(): Promise<Issue[]> {
        const all: Issue[] = [];
        for (let page = 1; ; page++) {
          const some = await api<Issue[]>(`repos/${REPOSITORY}/issues?state=all&limit=50&page=${page}`);
          if (some.length === 0) return all.sort((a, b) => b.number - a.number);
          all.push(...some);
        }
      },
    };
  });
}

export type Gitea = Awaited<ReturnType<typeof startGitea>>;
