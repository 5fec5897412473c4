import type { Leads } from '../leads.ts';
import type { Findings } from './findings.ts';

export function houseLeads({ record }: Findings): Leads {
  const measures = [...record.outcomes, ...record.columns, ...record.runs].map(({ metric }) => metric.measure);
  return { stakes: measures.filter(({ isHeadline }) => isHeadline).map(({ name }) => ({ metric: name })) };
}
