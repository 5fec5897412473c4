// What people wait for: whole commands, with their reports.
import { command } from '../commands.ts';
import type { Job } from '../job.ts';

export default [
  { name: 'command/risk', measure: command('risk --level 5 --force 4 --fatigue 5 --every 1w --doses 6') },
  { name: 'command/hunger', measure: command('run scenarios/hunger.yaml') },
  { name: 'command/tour', measure: command('run scenarios/tour.yaml'), limit: () => 1.5 },
  { name: 'command/campaign', measure: command('run scenarios/campaign.yaml') },
  { name: 'command/audit', measure: command('audit scenarios/campaign.yaml') },
] satisfies Job[];
