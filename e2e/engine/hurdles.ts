/** Stand-ins for the pages that ask for a person, and flows that run into them. */
import type { Flow } from '../../shared/flow';
import type { Step } from '../../shared/steps';
import type { Target } from '../../shared/target';
import { sampleFlow } from '../../shared/testing';
import type { Site } from './site';

export const REPORT = '<h1>Sales</h1><p>Total 42</p>';
export const HOME = '<a href=/report>Report</a> <a href=/out>Sign out</a>';
export const WIDGET = '<iframe title=reCAPTCHA src=/recaptcha/anchor width=304 height=78></iframe>';
export const LOGIN =
  '<h1>Sign in</h1><form method=post action=/login><label>Password <input type=password name=password></label><button>Go</button></form>';

export function named(tag: string, role: string, name: string, attributes = {}): Target {
  const box = { x: 0, y: 0, width: 9, height: 9 };
  return {
    label: name,
    locators: [role === 'textbox' ? { by: 'label', text: name } : { by: 'role', role, name }],
    fingerprint: { tag, role, name, attributes, classes: [], shape: tag, box },
  };
}

export const PASSWORD_FIELD = named('input', 'textbox', 'Password', { type: 'password' });

/** Opens the site, clicks “Report” and returns that page. */
export function reportFlow(site: Site, changes: Partial<Flow> = {}): Flow {
  site
    .on('/report', REPORT)
    .on('/recaptcha/anchor', '<label><input type=checkbox onclick="fetch(`/ticked`)">I’m not a robot</label>');
  return sampleFlow({
    name: 'report',
    title: 'Get the report',
    sites: [site.url],
    inputs: [],
    steps: [
      { id: 'a', kind: 'open', url: `${site.url}/` },
      { id: 'b', kind: 'click', target: named('a', 'link', 'Report'), effects: { page: 'load' } },
    ],
    ...changes,
  });
}

/** For `LOGIN`. The password comes from SHOWONCE_SECRET_PASSWORD. */
export function signInOf(site: Site): NonNullable<Flow['signIn']> {
  const steps: Step[] = [
    { id: 's1', kind: 'open', url: `${site.url}/login` },
    { id: 's2', kind: 'secret', secret: 'password', site: site.url, target: PASSWORD_FIELD },
    { id: 's3', kind: 'click', target: named('button', 'button', 'Go'), effects: { page: 'load' } },
  ];
  return { account: 'alice', steps };
}
