import { type Job, workJob } from '../engine/job.ts';

/** What each thread of the pool runs. A task of null only asks whether the thread is up. */
export default (job: Job | null) => job && workJob(job);
