export { weights as GET } from '@/lib/server/weights-route';
