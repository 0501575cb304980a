export { modelFile as GET } from '@/lib/server/model-routes';
