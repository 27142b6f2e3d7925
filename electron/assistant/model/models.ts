/** The model that the settings name. */
import type { Handlers } from '../../../shared/contract';
import { modelBase } from '../../../shared/model-address';
import type { modelOperations } from '../../../shared/operations/describing';
import { AppError } from '../../../shared/problem';
import type { Library } from '../../library/library';
import { promptFor } from '../loop/prompt';
import { listModels, ModelClient } from './client';
import type { Endpoint, Fetch } from './endpoint';
import { cutOff } from './faults';
import { ModelKey } from './key';
import type { Call } from './reply';

const BLANK_PICTURE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAAS0lEQVR42u3PMQ0AAAwDoPo33UrYvQQckD4XAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAYHLAMpT0sIcNbcEAAAAAElFTkSuQmCC';

function clicksContinue({ name, args }: Call): boolean {
  return name === 'click_element' && /\b2\b|continue/i.test(String(args.target));
}

export class Models {
  private readonly key: ModelKey;

  constructor(
    private readonly library: Pick<Library, 'settings' | 'vault'>,
    private readonly fetch: Fetch = globalThis.fetch,
  ) {
    this.key = new ModelKey(library);
  }

  /** Throws unless the model is turned on and set up. */
  client(): ModelClient {
    const endpoint = this.endpoint();
    const { modelName } = this.library.settings.all();
    if (!modelName) throw new AppError('usage', 'No model is chosen.', { advice: 'Give its name in Settings.' });
    return new ModelClient(endpoint, modelName);
  }

  handlers(): Handlers<typeof modelOperations> {
    return {
      hasModelKey: () => this.key.get() !== undefined,
      setModelKey: ({ key }) => this.key.set(key),
      listModels: () => listModels(this.endpoint()),
      testModel: () => this.test(),
    };
  }

  private endpoint(): Endpoint {
    const { useModel, modelAddress, modelSeconds } = this.library.settings.all();
    if (!useModel)
      throw new AppError('usage', 'The use of a model is turned off.', { advice: 'Turn it on in Settings.' });
    if (!modelAddress) throw new AppError('usage', 'The model has no address.', { advice: 'Give one in Settings.' });
    return { base: modelBase(modelAddress), key: this.key.get(), seconds: modelSeconds, fetch: this.fetch };
  }

  private async test(): Promise<{ callsFunctions: boolean }> {
    const client = this.client();
    const page = '[1] link "Help"\n[2] button "Continue"';
    const prompt = promptFor({ task: 'Click Continue. That is the only step.', history: [], page, turnsLeft: 5 });
    const picture = this.library.settings.all().modelSees ? BLANK_PICTURE : undefined;
    let details = '';
    let isCutOff = false;
    // After a reply with no action, the second try has the actions in words.
    for (let tries = 0; tries < 2; tries++) {
      const choice = await client.choose({ ...prompt, picture });
      if ('name' in choice && clicksContinue(choice)) return { callsFunctions: choice.isFunctionCall };
      details = ('name' in choice ? `${choice.name} ${JSON.stringify(choice.args)}` : choice.said).slice(0, 600);
      isCutOff = 'fault' in choice && choice.fault === 'cut_off';
    }
    if (isCutOff) throw cutOff(details);
    throw new AppError('no_effect', 'The model answers, but not with the step that it was asked for.', {
      advice: 'Choose a model that supports tools, also called function calling.',
      details,
    });
  }
}
