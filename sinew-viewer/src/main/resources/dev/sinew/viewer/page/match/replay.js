// One shot, frozen: its ray, its target's three poses, and everybody else.

import * as THREE from 'three';
import { Figure } from '../draw/figure.js';
import { outline, xRay } from '../draw/solids.js';
import { place, Players, vector } from './field.js';

export const POSES = /** @type {const} */ (['seen', 'rewound', 'present']);

const RAY_RADIUS = 0.007;
const SPOT_RADIUS = 0.035;

export class Replay extends THREE.Group {
  /** With an honest shooter the first two coincide, so one is a body and the other its hitboxes. */
  poses = { seen: new THREE.Group(), rewound: new THREE.Group(), present: new THREE.Group() };
  #scale;
  #seen;
  #present;
  #others;
  #lines = xRay(0xffd166, 0.85);
  #glow = new THREE.MeshBasicMaterial({ color: 0xff5c4d, toneMapped: false });
  #ray = new THREE.Mesh(new THREE.CylinderGeometry(RAY_RADIUS, RAY_RADIUS, 1, 8).translate(0, 0.5, 0), this.#glow);
  #spot = new THREE.Mesh(new THREE.SphereGeometry(SPOT_RADIUS), this.#glow);

  /**
   * @param {import('../draw/costume.js').Costume} costume
   * @param {number} scale
   */
  constructor(costume, scale) {
    super();
    this.#scale = scale;
    const flatShading = costume.parts.some(({ geometry }) => !geometry.hasAttribute('normal'));
    this.#seen = new Figure(costume, new THREE.MeshStandardMaterial({ color: 0x3d9bf0, flatShading }));
    this.#present = new Figure(
      costume,
      new THREE.MeshStandardMaterial({ color: 0xb070ff, flatShading, transparent: true, opacity: 0.5 }),
    );
    this.#others = new Players(costume, scale);
    this.poses.seen.add(this.#seen);
    this.poses.present.add(this.#present);
    this.add(...Object.values(this.poses), this.#others, this.#ray, this.#spot);
  }

  /** @param {Packets['shot']} shot */
  show({ row, seen, rewound, present, others }) {
    this.#pose(this.#seen, seen);
    this.#pose(this.#present, present);
    for (const lines of this.poses.rewound.children) {
      /** @type {THREE.LineSegments} */ (lines).geometry.dispose();
    }
    this.poses.rewound.clear();
    rewound?.hitboxes.forEach((solid) => this.poses.rewound.add(outline(solid, this.#lines)));
    this.#others.show(others);
    const along = vector(row.end).sub(row.origin);
    this.#ray.visible = along.lengthSq() > 0;
    this.#ray.position.copy(row.origin);
    this.#ray.scale.y = along.length();
    this.#ray.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, along.normalize());
    this.#spot.position.copy(row.end);
    this.#spot.visible = row.hitbox !== null;
  }

  /**
   * @param {Figure} figure
   * @param {Stance | null} stance
   */
  #pose(figure, stance) {
    figure.visible = stance !== null;
    if (stance) {
      place(figure, stance, this.#scale);
    }
  }
}
