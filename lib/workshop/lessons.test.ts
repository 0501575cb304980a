import { readdirSync, readFileSync } from 'node:fs';
import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { withCase } from '../importers/read-input';
import { runHelperSteps } from '../inference/assist';
import { replaying } from '../inference/replay';
import { Run } from '../inference/run';
import { engine, tokenizer } from '../testing/engine';
import { LANGUAGES, messagesIn } from '../wording/languages';
import { isStepDone, LESSONS } from './lessons';
import { statesOf } from './walk';

const recordings = JSON.parse(readFileSync('public/replays.json', 'utf8'));
const { signal } = new AbortController();
const caseIn = (file) => withCase({ text: readFileSync(file, 'utf8'), line: 1 }, (subject) => subject);
const help = async (subject) =>
  (await runHelperSteps(subject, { engine, signal, models: async () => [], ...replaying(recordings, () => true) }))
    .subject;
const replayed = ({ plan, prompt }) =>
  new Run(plan, prompt, { tokenizer, signal, ...replaying(recordings, () => true) }).finish();

test.each(LESSONS)(
  '$id: each state has a recording, each task is yet to do, and its words have their figures',
  async (lesson) => {
    const scenes = [];
    for await (const subject of statesOf(lesson, caseIn(`public/lessons/${lesson.id}.yaml`), help)) {
      const planned = planCase(subject, engine);
      scenes.push({ subject, plan: planned.plan, denied: planned.denied.length, runs: [] });
      expect((await replayed(planned)).status).toBe('done');
    }
    for (const [index, step] of lesson.steps.entries()) {
      if (step.task && step.task !== 'run')
        expect(scenes.slice(index, index + 2).map((scene) => isStepDone(step, scene))).toEqual([false, true]);
      for (const locale of LANGUAGES) {
        const t = createTranslator({
          locale,
          messages: await messagesIn(locale),
          onError: (error) => expect.fail(error.message),
        });
        const figures = { ...lesson.figures(scenes[index]), model: '', gpu: '', gib: 1, atOnce: '', b: String };
        for (const part of step.task ? ['text', 'task'] : ['text'])
          t.markup(`lessons.${lesson.id}.${step.id}.${part}`, figures);
      }
    }
  },
);

test.each(readdirSync('public/examples').filter((name) => /\.(?:yaml|json)$/.test(name)))(
  '%s has a recording',
  async (name) => {
    expect(await replayed(planCase(caseIn(`public/examples/${name}`), engine))).toMatchObject({ status: 'done' });
  },
);

test('a replay has the recorded times at any pace, and names its model and day', async () => {
  const { beats, model, date } = Object.values(recordings)[0];
  const result = await replayed(planCase(caseIn('public/lessons/tokens.yaml'), engine));
  expect(result).toMatchObject({
    firstTokenMs: beats[0][0],
    elapsedMs: beats.at(-1)[0],
    fingerprint: `${model}, ${date}`,
  });
});
