import { callsTool, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { startApp } from '../helpers/element-app.js';

it('shows tool results as text and reports a failed Edit offline, and recovers online', async () => {
  const app = await startApp([callsTool('list_layers'), says('Two layers.')]);
  const page = await app.openPage();
  await page.locator('[part=entry-input]').fill('List the layers');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Regenerate' }).waitFor();
  const editButton = page.getByRole('button', { name: 'Edit' });

  await app.context.setOffline(true);
  await page.locator('[part=activity] summary').click();
  await page.getByText('list_layers: ok').waitFor();
  await editButton.click();
  await page.getByRole('alert').getByText('Part of the chat did not load.').waitFor();

  await app.context.setOffline(false);
  await page.locator('[part=tool-call]').waitFor();
  await editButton.click();
  expect(await page.getByLabel('Edit your message').inputValue()).toBe('List the layers');
});
