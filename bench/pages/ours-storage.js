import { Assistant } from '/assistant-shell.js';
import { measureMs } from '../scaled.js';

/** Takes a conversation through IndexedDB, and gives the ms of the named stage. */
export async function measureStage(last, messages) {
  let assistant = new Assistant({ persist: 'bench' });
  let archive = await assistant.archive();
  const save = async (added) => {
    assistant.splice(assistant.messages.length, 0, ...added);
    await archive.commit();
    return true;
  };
  const stages = {
    save: () => save(messages),
    'add one to': () => save([{ id: 'new', role: 'user', content: 'And the lighthouse?' }]),
    async reopen() {
      await archive.close();
      assistant = new Assistant({ persist: 'bench' });
      archive = await assistant.archive();
      return assistant.messages.length === messages.length + 1;
    },
    async search() {
      // From another conversation, so that this one is read from the store.
      await archive.create();
      return (await archive.list('lighthouse')).length === 1;
    },
  };
  for (const [stage, work] of Object.entries(stages)) {
    const ms = await measureMs(work);
    if (stage === last) return ms;
  }
  throw new Error(`There is no stage "${last}".`);
}
