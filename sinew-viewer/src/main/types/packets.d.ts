// The packets that the server sends, for checking the page's code. The Java records of the same shapes have the units.

interface Point {
  x: number;
  y: number;
  z: number;
}
interface Solid {
  box: boolean;
  numbers: number[];
}
interface ClipRow {
  index: number;
  name: string;
  duration: number;
}

interface EncodedImage {
  name: string;
  mimeType: string;
  wrapU: 'REPEAT' | 'MIRROR' | 'CLAMP';
  wrapV: EncodedImage['wrapU'];
  use: { uvSet: number; magnify: string; minify: string; strength: number };
  bytes: Uint8Array<ArrayBuffer>;
}

interface Look {
  color: number[];
  emission: number[];
  metallic: number;
  roughness: number;
  textures: Record<string, number>;
  blend: 'OPAQUE' | 'MASK' | 'ALPHA' | 'ADD' | 'MULTIPLY';
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
}

interface Part {
  skin: number;
  look: Look;
  positions: Float32Array;
  normals: Float32Array;
  uvSets: Float32Array[];
  colors: Float32Array;
  triangles: Uint32Array;
  slots: Float32Array;
  weights: Float32Array;
  targets: { morph: number; positions: Float32Array; normals: Float32Array }[];
}

interface Pass {
  part: number;
  on: number;
  order: number;
  reflection: boolean;
  doubled: boolean;
}

interface Stance {
  player: number;
  position: Point;
  turn: number[];
  scale: number;
  pose: Float32Array;
  snapshot: string;
  hitboxes: Solid[];
}

/** A capsule: a blade at a view time, or the stretch that a bolt flew up to it. */
interface Mark {
  viewTick: number;
  from: Point;
  to: Point;
  radius: number;
}

interface NearMiss {
  wall: number | null;
  nearest: { player: number; index: number; hitbox: string; gap: number } | null;
}

interface ShotRow {
  id: number;
  seconds: number;
  arms: 'RIFLE' | 'SWORD' | 'BOLT';
  shooter: number;
  subject: number;
  struck: number;
  outcome: string;
  hitbox: string | null;
  drift: { delta: number; accepted: boolean } | null;
  origin: Point;
  end: Point;
  trail: Mark[];
}

interface CharacterFrame {
  pose: Float32Array;
  passes: Float32Array;
  source?: Float32Array;
  snapshot: string;
  slots: { clip: number; wanted: number; ratio: number; weight: number }[];
}

interface MatchFrame {
  seconds: number;
  players: Stance[];
}

interface SoftFrame {
  positions: Float32Array;
  normals: Float32Array;
  mass: number;
  volumeRatio: number;
  strain: number;
  held: boolean;
  forceps: { point: number[]; force: number[] }[];
  stitches: { from: number[]; to: number[]; tension: number }[];
}

interface Packets {
  ready: object;
  failure: { text: string };
  notice: { text: string };
  frame: CharacterFrame | MatchFrame | SoftFrame;
  mesh: {
    images: EncodedImage[];
    unread: string[];
    parents: number[];
    skins: { joints: number[]; inverseBinds: Float32Array }[];
    parts: Part[];
    passes?: Pass[];
  };

  model: { name: string; joints: string[]; vertices: number; clips: ClipRow[]; overlayRoot: number; box: number[] };
  shelf: { paths: string[]; path: string; problem: string; variants: { id: number; name: string; chosen: boolean }[] };
  lender: Packets['mesh'];
  source: {
    model: string;
    clip: string;
    method: 'SAME_RIG' | 'HUMANOID' | 'JOINT_NAMES';
    unmatched: string[];
    aside: number[];
  };
  wardrobe: {
    title: string;
    pieces: { name: string; on: boolean }[];
    slots: { type: number; name: string; image: number }[];
    images: string[];
    missing: string[];
  };
  library: { states: ('ABSENT' | 'LOADING' | 'RESIDENT' | 'MISSING')[]; bytes: number };
  shown: { parts: boolean[] };
  hitboxes: { hitboxes: { joint: number; solid: Solid }[] };
  export: { name: string; bytes: Uint8Array<ArrayBuffer> };

  venue: {
    source: string;
    live: boolean;
    keptShots: number;
    radius: number;
    pillars: { x: number; z: number; radius: number }[];
  };
  network: { roundTrip: number; jitter: number; loss: number };
  score: { seen: number; confirmed: number; withoutRewind: number };
  shots: { rows: ShotRow[] };
  shot: {
    row: ShotRow;
    ageMillis: number | null;
    latencyMillis: number;
    limits: { maxRewind: number; latencyTolerance: number; threshold: number } | null;
    miss: NearMiss | null;
    laterHits: { target: number; hitbox: string; point: Point }[];
    weapon: Mark[];
    seen: Stance | null;
    rewound: Stance | null;
    present: Stance | null;
    unrewound: { hitbox: string | null; wall: boolean } | null;
    others: Stance[];
  };

  body: {
    names: string[];
    chosen: number;
    tets: number;
    box: number[];
    setup: 'LOOSE' | 'PAD' | 'LIVER';
    depth: number;
    guide: string;
    unmapped: boolean;
    images: EncodedImage[];
    outsides: number[];
    skin: Look[];
    insides: number[];
  };
  stiffness: { pascals: number; substeps: number; warning: string };
  surface: {
    uvs: Float32Array;
    triangles: Uint32Array;
    groups: number[];
    skin: number[];
    outsides: number[];
    colors: Float32Array;
    pieces: number;
  };
}
