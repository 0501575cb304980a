export { CapacityPage as default } from '@/components/capacity-page/capacity-page';
