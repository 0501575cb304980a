import capacity from './capacity.json';
import en from './en.json';
import models from './models.json';

const messages = {
  ...en,
  ...capacity,
  ...models,
  errors: { ...en.errors, ...capacity.errors, ...models.errors },
  notices: { ...en.notices, ...models.notices },
};

export default messages;
