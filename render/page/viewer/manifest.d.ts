/** What render/page/page_manifest.c writes. */

/** A fill, and the colour of text on it. */
interface Color {
  fill: string;
  ink: string;
}

type ColorKey =
  | 'background' | 'ink' | 'muted' | 'neutral' | 'thread' | 'highlight' | 'waiting' | 'runnable'
  | 'grew' | 'holdsGrowth' | 'shrank' | 'holdsShrinkage';

type Theme = Record<ColorKey, Color> & Record<'roles' | 'types' | 'activities' | 'categories' | 'flames', Color[]>;

interface Column {
  unit: string;
  quantum: number;
  /** From a sum over the runs to a mean that compares with the other side's. */
  scale: number;
  runnableIsKnown: boolean;
}

interface Measure {
  key: string;
  noun: string;
  /** What to call a frame that has no mark. */
  unmarked: string;
  /** By side; null where the side lacks the measure. */
  columns: (Column | null)[];
  /** Whether it was tested for changes. */
  compared: boolean;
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
}

interface Manifest {
  sides: string[];
  findings: Finding[];
  measures: Measure[];
  jvm: boolean;
  foldShare: number;
  headings: Heading[];
  focus: string;
  opening: Partial<import('./state.js').State>;
  types: string[];
  tiers: string[];
  activities: string[];
  nativeType: number;
  themes: Record<'light' | 'dark', Theme>;
}
