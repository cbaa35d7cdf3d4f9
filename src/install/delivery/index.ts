import type { Draft } from '../plan.ts';
import type { Delivery } from './delivery.ts';
import { moduleDelivery } from './module.ts';
import { settingsDelivery } from './settings-entry.ts';

export const DEFAULT_DELIVERY: Delivery = settingsDelivery;
export const DELIVERIES: readonly Delivery[] = [settingsDelivery, moduleDelivery];

/** The delivery of a request or an install record. */
export function deliveryOf({ inProcess }: { inProcess?: unknown }): Delivery {
  return inProcess ? moduleDelivery : settingsDelivery;
}

export function syncDeliveries(draft: Draft): void {
  for (const delivery of DELIVERIES) delivery.sync?.(draft);
}
