import { type Job, workJob } from '../engine/job.ts';

/** What each simulating thread runs. A task of null only asks whether the thread is up. */
export default (job: Job | null) => job && workJob(job);
