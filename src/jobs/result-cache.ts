import { getOrCreate } from "../collections/collections.ts";
import { cancelled, type Job } from "./job.ts";

/** Owns what has been worked out from the open files. The app's worker, a command and a library Folder have one each. */
export class ResultCache {
  readonly stores = new Map<object, unknown>();
}

interface Caller {
  cache: ResultCache;
}

/** Declares a store of which each cache has its own. */
export function cacheStore<T>(create: () => T): (caller: Caller) => T {
  return ({ cache }) => getOrCreate(cache.stores, create, create) as T;
}

/** A result lasts as long as its key does. */
export function cached<K extends object, V>(compute: (key: K) => V): (key: K, caller: Caller) => V {
  const results = cacheStore(() => new WeakMap<K, V>());
  return (key, caller) => getOrCreate(results(caller), key, () => compute(key));
}

/** Declares results that last as long as their keys do, and also depend on some settings, given as plain data. */
export function cacheBySettings<K extends object, V>(): (settings: unknown, caller: Caller) => WeakMap<K, V> {
  const stores = cacheStore(() => new Map<string, WeakMap<K, V>>());
  return (settings, caller) => getOrCreate(stores(caller), JSON.stringify(settings), () => new WeakMap());
}

/** `cached` for a load, which callers share while it is under way. With `maxKept`, only the last few results stay. */
export function cachedAsync<K extends object, V, W extends Caller & { job: Job }>(
  load: (key: K, work: W) => Promise<V>,
  maxKept?: number,
): (key: K, work: W) => Promise<V> {
  const loads = cacheStore(() => (maxKept ? new Map<K, SharedLoad<V>>() : new WeakMap<K, SharedLoad<V>>()));
  return (key, work) => {
    const store = loads(work);
    let shared = store.get(key);
    if (!shared || shared.hasFailed) shared = new SharedLoad((job) => load(key, { ...work, job }));
    store.delete(key);
    store.set(key, shared);
    if (store instanceof Map && store.size > (maxKept ?? 0)) store.delete(store.keys().next().value as K);
    return shared.join(work.job);
  };
}

interface Waiting {
  job: Job;
  reject: (error: unknown) => void;
}

/** Each caller hears of its progress, and may give up. It stops when all have. */
class SharedLoad<V> {
  hasFailed = false;
  private isDone = false;
  private result?: Promise<V>;
  private readonly waiting = new Set<Waiting>();

  constructor(private load?: (job: Job) => Promise<V>) {}

  join(job: Job): Promise<V> {
    if (this.isDone) return this.result as Promise<V>;
    return new Promise((resolve, reject) => {
      this.waiting.add({ job, reject });
      (this.result ??= this.run()).then(resolve, reject);
    });
  }

  private async run(): Promise<V> {
    const load = this.load as (job: Job) => Promise<V>;
    try {
      return await load({
        report: (progress) => this.waiting.forEach(({ job }) => job.report(progress)),
        pause: () => this.pause(),
      });
    } catch (error) {
      this.hasFailed = true;
      throw error;
    } finally {
      this.isDone = true;
      this.load = undefined;
      this.waiting.clear();
    }
  }

  private async pause(): Promise<void> {
    await Promise.all(
      Array.from(this.waiting, (caller) =>
        caller.job.pause().catch((error: unknown) => {
          this.waiting.delete(caller);
          caller.reject(error);
        }),
      ),
    );
    if (this.waiting.size > 0) return;
    this.hasFailed = true;
    throw cancelled();
  }
}
