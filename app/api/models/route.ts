export { models as GET } from '@/lib/server/model-routes';
