// Holidays and UKBench name each file after its scene, so any arrangement of their folders will do.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { mean } from '../../features/agreement.ts';

/** For one query: the places, counted from 0, at which the other photos of its scene were ranked, rising. */
type Ranks = number[];

export interface Benchmark {
  title: string;
  digits: number;
  /** The scene of a file of this benchmark. */
  sceneOf(name: string): number | undefined;
  queriesOf(scene: number[]): number[];
  score(ranks: Ranks): number;
}

export interface Collection extends Benchmark {
  paths: string[];
  /** Each scene's photos, as indexes into `paths`. */
  scenes: number[][];
}

/** The trapezoid rule of the Holidays evaluation. */
export function averagePrecision(ranks: Ranks): number {
  return mean(ranks.map((rank, seen) => ((rank ? seen / rank : 1) + (seen + 1) / (rank + 1)) / 2));
}

const numbered =
  (pattern: RegExp, perScene: number): Benchmark['sceneOf'] =>
  (name) => {
    const match = pattern.exec(name);
    return match ? Math.floor(Number(match[1]) / perScene) : undefined;
  };

const BENCHMARKS: Benchmark[] = [
  {
    title: 'Holidays mAP',
    digits: 1,
    sceneOf: numbered(/^(1[0-4]\d{4})\.jpg$/i, 100),
    queriesOf: (scene) => scene.slice(0, 1),
    score: (ranks) => 100 * averagePrecision(ranks),
  },
  {
    title: 'UKBench top-4',
    digits: 3,
    sceneOf: numbered(/^ukbench(\d{5})\.jpg$/i, 4),
    queriesOf: (scene) => scene,
    score: (ranks) => 1 + ranks.filter((rank) => rank < 3).length, // the query itself is the first of the four
  },
];

/** The benchmarks that have photos among `files`. Of files with one name, such as a thumbnail, the largest counts. */
export function findCollections(files: string[]): Collection[] {
  const bySize = files.map((path) => ({ path, size: statSync(path).size })).sort((a, b) => a.size - b.size);
  const byName = new Map(bySize.map(({ path }) => [basename(path), path]));
  return BENCHMARKS.map((benchmark) => {
    const named = [...byName].filter(([name]) => benchmark.sceneOf(name) !== undefined).sort();
    const scenes = Map.groupBy(named.keys(), (index) => benchmark.sceneOf(named[index][0]));
    const paths = named.map(([, path]) => path);
    return { ...benchmark, paths, scenes: [...scenes.values()].filter((scene) => scene.length > 1) };
  }).filter(({ scenes }) => scenes.length);
}

/** A tie counts against the right answer, so that a method which tells nothing apart gains nothing from the order. */
export function ranksOf(query: number, scene: number[], similarities: Float32Array): Ranks {
  const right = scene.filter((photo) => photo !== query).map((photo) => similarities[photo]);
  const wrong = similarities.filter((_, photo) => !scene.includes(photo));
  return right
    .sort((a, b) => b - a)
    .map((similarity, seen) => wrong.reduce((ahead, other) => ahead + Number(other >= similarity), seen));
}

/** The similarity of each query to every photo of a collection and every distractor. */
export type Similarities = (queries: number[]) => Float32Array[];

const QUERIES_AT_ONCE = 512;

/** The mean score of each scene's queries. */
export function scoreScenes({ scenes, queriesOf, score }: Collection, similarities: Similarities): number[] {
  const queries = scenes.flatMap((scene, index) => queriesOf(scene).map((photo) => ({ photo, index })));
  const scores = scenes.map((): number[] => []);
  for (let start = 0; start < queries.length; start += QUERIES_AT_ONCE) {
    const batch = queries.slice(start, start + QUERIES_AT_ONCE);
    similarities(batch.map(({ photo }) => photo)).forEach((row, at) => {
      const { photo, index } = batch[at];
      scores[index].push(score(ranksOf(photo, scenes[index], row)));
    });
  }
  return scores.map(mean);
}
