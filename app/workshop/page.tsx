export { WorkshopPage as default } from '@/components/workshop/workshop-page';
