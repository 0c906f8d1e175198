import { HostLimiter } from '../../net/host-limiter.js';
import type { Job, Outcome } from '../job.js';
import type { Locals, Plan } from '../plan.js';
import { Visitor } from '../visit/visitor.js';

const MOST_LOCAL_JOBS = 64;

/** Gets jobs done, here or elsewhere. What to visit, and when, is decided before a job gets here. */
export interface Queue {
  /** The most jobs to have under way. */
  readonly capacity: number;
  /** Gives one outcome, even if the job had to be done twice. Fails only if the crawl cannot go on. */
  run(job: Job): Promise<Outcome>;
  /** Abandons the jobs under way. `isOver` tells the workers to exit. */
  close(isOver: boolean): Promise<void>;
}

export function localQueue(plan: Plan, locals: Locals): Queue {
  const visitor = new Visitor(plan, new HostLimiter(plan), locals);
  return {
    capacity: Math.max(MOST_LOCAL_JOBS, plan.concurrency),
    run: (job) => visitor.visit(job),
    close: () => visitor.close(),
  };
}
