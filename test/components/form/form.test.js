import { expect } from 'chai';
import fc from 'fast-check';
import { z } from 'zod';
import '../../../components/form/form.js';
import {
  queryAllDeep,
  expectAccessible,
  getFocusedElement,
  mountContainer,
  getAccessibleName,
  waitForFrame,
} from '../../helpers/element-harness.js';

async function mountForm(schema, values) {
  const form = document.createElement('arcgis-assistant-form');
  form.schema = schema instanceof z.ZodType ? z.toJSONSchema(schema, { io: 'input' }) : schema;
  form.values = values;
  mountContainer({ height: 'auto' }).append(form);
  await form.updateComplete;
  const getControl = (name) =>
    queryAllDeep(form, 'input, select, textarea').find(({ labels }) =>
      labels[0].textContent.trim().startsWith(name),
    );
  return {
    form,
    getControl,
    async setValue(name, value) {
      const element = getControl(name);
      const option = [...(element.options ?? [])].find(({ text }) => text === value);
      element.value = option?.value ?? value;
      for (const type of ['input', 'change'])
        element.dispatchEvent(new Event(type, { bubbles: true }));
      await form.updateComplete;
    },
    async clickButton(name) {
      queryAllDeep(form, 'button')
        .find((button) => getAccessibleName(button) === name)
        .click();
      await waitForFrame();
    },
  };
}

const reportSchema = z.object({
  title: z.string(),
  notes: z.string().optional().describe('What you saw'),
  crew: z.number().nullable(),
  due: z.iso.date().optional(),
  seenAt: z.iso.datetime({ offset: true }).optional(),
  priority: z.enum(['low', 'high']).default('low'),
  scale: z.literal([500, 1000]).optional(),
  urgent: z.boolean().optional(),
  modes: z.array(z.enum(['walk', 'drive'])).optional(),
  stops: z.array(z.object({ place: z.string() })).optional(),
  point: z.tuple([z.number(), z.number()]).optional(),
  contact: z.object({ phone: z.string() }).optional(),
  area: z
    .discriminatedUnion('shape', [
      z.object({ shape: z.literal('circle'), radius: z.number() }),
      z.object({ shape: z.literal('named'), district: z.string() }),
    ])
    .optional(),
  extra: z.record(z.string(), z.unknown()).optional(),
});

const minimalValues = { title: 'Hole', crew: null, priority: 'low' };

describe('<arcgis-assistant-form>', () => {
  it('renders a control for each field kind, and returns typed values', async () => {
    const { form, getControl, setValue, clickButton } = await mountForm(reportSchema, {
      title: 'Hole',
    });
    expect(form.value).to.deep.equal(minimalValues);
    await setValue('Notes', 'Deep\nand wide');
    await setValue('Crew', '0');
    await setValue('Due', '2027-03-01');
    await setValue('Seen at', '2027-03-01T08:30');
    await setValue('Priority', 'high');
    await setValue('Scale', '1000');
    getControl('Urgent').click();
    getControl('drive').click();
    await clickButton('Add: Stops');
    expect(getFocusedElement()).to.equal(getControl('Place'));
    await setValue('Place', 'Depot');
    await clickButton('Add: Point');
    await setValue('Point 1', '1.5');
    await setValue('Point 2', '-2');
    await clickButton('Add: Contact');
    await setValue('Phone', '007');
    await setValue('Area', 'circle');
    await setValue('Radius', '30');
    await setValue('Extra', '{"a":[1]}');
    expect(reportSchema.parse(form.value)).to.deep.equal({
      title: 'Hole',
      notes: 'Deep\nand wide',
      crew: 0,
      due: '2027-03-01',
      seenAt: new Date(2027, 2, 1, 8, 30).toISOString(),
      priority: 'high',
      scale: 1000,
      urgent: true,
      modes: ['drive'],
      stops: [{ place: 'Depot' }],
      point: [1.5, -2],
      contact: { phone: '007' },
      area: { shape: 'circle', radius: 30 },
      extra: { a: [1] },
    });
    await expectAccessible(form);
  });

  it('keeps values that its controls would rewrite, when another field is edited', async () => {
    const values = {
      ...minimalValues,
      notes: ' one\r\ntwo ',
      due: '2027-02-30',
      seenAt: '2027-03-01T08:30:15.123456+05:45',
      scale: 750,
      modes: ['drive', 'walk', 'drive'],
      area: { shape: 'blob' },
      unknown: { deep: [null] },
    };
    const { form, getControl, setValue } = await mountForm(reportSchema, values);
    expect([getControl('Due').value, getControl('Scale').selectedOptions[0].text]).to.deep.equal([
      '2027-02-30',
      '750',
    ]);
    await setValue('Title', 'Pothole');
    expect(form.reportValidity()).to.be.true;
    expect(form.value).to.deep.equal({ ...values, title: 'Pothole' });
  });

  it('returns any unedited value unchanged, whether or not it matches the schema', async () => {
    const { form } = await mountForm(reportSchema, minimalValues);
    const anyJson = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
    const fields = Object.keys(reportSchema.shape).concat('constructor', 'other');
    const entries = fc.array(fc.tuple(fc.constantFrom(...fields), anyJson));
    const property = fc.asyncProperty(entries, async (fieldEntries) => {
      form.values = { ...minimalValues, ...Object.fromEntries(fieldEntries) };
      await form.updateComplete;
      expect(form.value).to.deep.equal(form.values);
    });
    await fc.assert(property, { seed: 4, numRuns: 200 });
  });

  it('an emptied field becomes null, absent or empty text, as its schema allows', async () => {
    const schema = reportSchema.extend({ label: z.string().default('Map') });
    const { form, setValue, clickButton } = await mountForm(schema, {
      ...minimalValues,
      crew: 2,
      notes: 'x',
      contact: { phone: '1' },
    });
    for (const name of ['Crew', 'Notes', 'Label']) await setValue(name, '');
    await clickButton('Remove Contact');
    expect(form.value).to.deep.equal({ ...minimalValues, label: '' });
  });

  it('removes one list item and keeps the edits of the others', async () => {
    const schema = z.object({ tags: z.array(z.string()) });
    const { form, getControl, setValue, clickButton } = await mountForm(schema, {
      tags: ['a', 'b', 'c'],
    });
    await setValue('Tags 3', 'edited');
    await clickButton('Remove Tags 1');
    expect(form.value).to.deep.equal({ tags: ['b', 'edited'] });
    expect(getControl('Tags 2').value).to.equal('edited');
  });

  it('is invalid while a required value is missing or text cannot be parsed exactly', async () => {
    const { form, setValue } = await mountForm(reportSchema);
    const validity = [form.reportValidity()];
    const edits = [
      ['Title', 'Hole'],
      ['Extra', '{oops'],
      ['Extra', ''],
      ['Crew', '12345678901234567891'],
    ];
    for (const edit of edits) {
      await setValue(...edit);
      validity.push(form.reportValidity());
    }
    expect(validity).to.deep.equal([false, true, false, true, false]);
  });

  it('rejects an empty required string, unless the schema allows it', async () => {
    const schema = z.object({ title: z.string(), suffix: z.string().min(0) });
    const { form, setValue } = await mountForm(schema, { title: '', suffix: 'x' });
    const validity = [form.reportValidity()];
    for (const edit of [
      ['Title', 'Hole'],
      ['Suffix', ''],
      ['Title', ''],
    ]) {
      await setValue(...edit);
      validity.push(form.reportValidity());
    }
    expect(validity).to.deep.equal([false, true, true, false]);
  });

  it('resolves recursive references', async () => {
    const group = z.object({
      name: z.string(),
      get children() {
        return z.array(group);
      },
    });
    const { form, clickButton } = await mountForm(group, { name: 'All' });
    await clickButton('Add: Children');
    expect(form.value).to.deep.equal({ name: 'All', children: [{ children: [] }] });
  });

  it('keeps edits when a host passes new but equal values', async () => {
    const { form, setValue } = await mountForm(reportSchema, minimalValues);
    await setValue('Title', 'Edited');
    form.values = { ...minimalValues };
    await form.updateComplete;
    expect(form.value.title).to.equal('Edited');
  });
});
