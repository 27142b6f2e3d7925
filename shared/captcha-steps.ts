import { CAPTCHA_MARKS, ROBOT_CHECK } from './challenges';
import { type Step, targetOf } from './steps';

/** Whether the step answers a CAPTCHA. One on a setting or a link about CAPTCHAs does not. */
export function answersCaptcha(step: Step): boolean {
  const target = /^(click|press|type|check|drag|hover)$/.test(step.kind) ? targetOf(step) : undefined;
  if (!target) return false;
  const { frames = [], fingerprint } = target;
  const { role, name = '', attributes } = fingerprint;
  const ownWords = `${name} ${attributes.name} ${attributes.placeholder}`;
  return (
    frames.some(({ label, fingerprint }) =>
      CAPTCHA_MARKS.test([label, ...Object.values(fingerprint.attributes)].join()),
    ) ||
    (role !== 'link' && ROBOT_CHECK.test(name.replace(/’/g, "'"))) ||
    (role === 'textbox' && /captcha/i.test(ownWords) && !/key|secret|url|score|threshold/i.test(ownWords))
  );
}
