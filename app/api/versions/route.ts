export { saveVersion as POST, writability as GET } from '@/lib/server/save-version';
