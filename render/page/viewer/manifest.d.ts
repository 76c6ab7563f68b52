/** What render/page/page_manifest.c and page_style.c write. */

/** A fill, and the colour of text on it. */
interface Color {
  fill: string;
  ink: string;
}

/** A colour and its words in the legend, which leaves it out if they are empty. */
interface Swatch {
  color: Color;
  meaning: string;
  /** If it is drawn round a box, and not in it. */
  outline?: 'new' | 'gone';
}

/** The swatches that the viewer picks by itself. Time parts name others. */
type SwatchKey =
  | 'grew' | 'holdsGrowth' | 'shrank' | 'holdsShrinkage' | 'noise' | 'otherPackage' | 'thread' | 'match' | 'new' | 'gone';

/** In the legend's order. */
type Palette = Record<SwatchKey, Swatch> & Record<'types' | 'activities' | 'packages', Swatch[]>;

type Theme = { name: string; palette: Palette } & Record<'background' | 'ink' | 'muted', Color> & Record<'roles' | 'flames', Color[]>;

/** Thresholds, whose reasons stand in render/picture/. */
type Rules = Record<'foldShare' | 'leastBandShare' | 'leastTypeShare' | 'leastLetters' | 'longestLabel', number>;

/** See render/picture/time_parts.h. The first ran, and has the frame's own colours; the second was runnable. */
interface TimePart {
  label: string;
  /** A bit for each state that counts as this part. */
  states: number;
  swatch: SwatchKey;
}

interface Column {
  unit: string;
  runs: number;
  quantum: number;
  /** From a sum over the runs to a mean that compares with the other side's. */
  scale: number;
  runnableIsKnown: boolean;
  /** The index of the measure that bounds how long a frame ran, or -1. */
  ranBound: number;
}

interface Measure {
  key: string;
  /** On its button. */
  label: string;
  noun: string;
  /** What to call a frame that has no mark. */
  unmarked: string;
  /** By side; null where the side lacks the measure. */
  columns: (Column | null)[];
  /** Whether it was tested for changes. */
  compared: boolean;
  /** None if the measure is not split by state. */
  parts: TimePart[];
  packages: string[];
  marks: [node: number, mark: number][];
}

/** The root, a role or a thread. */
interface Heading {
  node: number;
  label: string;
  role: number;
}

interface Finding {
  kind: string;
  measure: string;
  role: number;
  /** The node that shows it best, or 0. */
  anchor: number;
  /** With an anchor: the node that holds most of its change, among all its callers. */
  zoom?: number;
}

interface Style {
  rules: Rules;
  words: Record<'folded' | 'awake', string>;
  themes: Record<'light' | 'dark', Theme>;
  types: string[];
  tiers: string[];
  activities: string[];
  nativeType: number;
  /** How many states a sample can be in, and a bit for each that is hidden with idle threads, or that is awake. */
  states: Record<'count' | 'idle' | 'awake', number>;
}

/** From and to, in milliseconds. */
type Span = [number, number];

/** These four follow render/timeline/. A track's measure is an index into the manifest's. */
type Track = Record<'measure' | 'first' | 'end', number>;

interface Course {
  caption: string;
  ending: string;
  /** 0 if the side has no times. */
  runs: number;
  from: number;
  to: number;
  /** Of moments, by measure. */
  counts: number[];
  lanes: { name: string; track: Track }[];
  openLanes: number;
  /** The times of these two are in grains. */
  legs: [from: number, to: number, lane: number][];
  pauses: Span[];
  lead: Track;
}

interface Phase {
  node: number;
  change: number;
  spans: Span[];
}

interface Timeline extends Record<'grain' | 'period' | 'steps' | 'from' | 'to', number> {
  courses: Course[];
  phases: Phase[];
  /** By theme. Phases are by their change, from -1. */
  looks: Record<string, { states: Swatch[]; phases: (Swatch & { join: Color })[]; path: Swatch }>;
}

interface Manifest extends Style {
  timeline: Timeline | null;
  sides: string[];
  findings: Finding[];
  measures: Measure[];
  jvm: boolean;
  headings: Heading[];
  focus: string;
  opening: Partial<import('./state.js').State>;
}
