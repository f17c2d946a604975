// One shot, frozen: the way that it went, its target's three poses, and everybody else.

import * as THREE from 'three';
import { Figure } from '../draw/figure.js';
import { outline, xRay } from '../draw/solids.js';
import { place, Players } from './field.js';
import { fan, rod, trailLines } from './trail.js';

export const POSES = /** @type {const} */ (['seen', 'rewound', 'present']);

const RED = 0xff5c4d;
const RAY_RADIUS = 0.007;
const SPOT_RADIUS = 0.035;

export class Replay extends THREE.Group {
  /** With an honest shooter the first two coincide, so one is a body and the other its hitboxes. */
  poses = { seen: new THREE.Group(), rewound: new THREE.Group(), present: new THREE.Group() };
  #seen;
  #present;
  #others;
  #course = new THREE.Group();
  #lines = xRay(0xffd166, 0.85);
  #nearest = xRay(0xffffff, 1);
  #streak = xRay(RED, 0.6);
  #glow = new THREE.MeshBasicMaterial({ color: RED, toneMapped: false });
  #veil = new THREE.MeshBasicMaterial({ color: RED, toneMapped: false, side: THREE.DoubleSide, ...seeThrough(0.25) });

  /** @param {import('../draw/costume.js').Costume} costume */
  constructor(costume) {
    super();
    const flatShading = costume.parts.some(({ geometry }) => !geometry.hasAttribute('normal'));
    /** @param {THREE.MeshStandardMaterialParameters} look */
    const paint = (look) => new THREE.MeshStandardMaterial({ flatShading, ...look });
    this.#seen = new Figure(costume, paint({ color: 0x3d9bf0 }));
    this.#present = new Figure(costume, paint({ color: 0xb070ff, ...seeThrough(0.45) }));
    this.#others = new Players(costume, paint({ color: 0xc8cedb, ...seeThrough(0.22) }));
    this.poses.seen.add(this.#seen);
    this.poses.present.add(this.#present);
    this.add(...Object.values(this.poses), this.#others, this.#course);
  }

  /** @param {Packets['shot']} shot */
  show(shot) {
    const { seen, rewound, present, others, miss } = shot;
    this.#pose(this.#seen, seen);
    this.#pose(this.#present, present);
    this.#others.show(others);
    const material = (/** @type {number} */ index) => (index === miss?.nearest?.index ? this.#nearest : this.#lines);
    refill(this.poses.rewound, rewound?.hitboxes.map((solid, index) => outline(solid, material(index))) ?? []);
    refill(this.#course, this.#draw(shot));
  }

  /** @param {Packets['shot']} shot */
  #draw({ row, weapon, miss, laterHits }) {
    const swing = row.arms === 'SWORD';
    const later = laterHits.map(({ point }) => point);
    const path = row.trail.length > 0 ? row.trail : [row.end, ...later].map((to) => ({ from: row.origin, to }));
    const stops = [...(row.hitbox !== null || miss?.wall ? [row.end] : []), ...later];
    const solid = [
      ...(swing ? weapon.map((blade) => rod(blade, blade.radius)) : path.map((step) => rod(step, RAY_RADIUS))),
      ...stops.map((point) => rod({ from: point, to: point }, SPOT_RADIUS)),
    ];
    const veiled = swing ? [fan(row.trail)] : row.trail.map((step) => rod(step, step.radius));
    return [
      new THREE.LineSegments(trailLines(row), this.#streak),
      ...solid.map((geometry) => new THREE.Mesh(geometry, this.#glow)),
      ...veiled.map((geometry) => new THREE.Mesh(geometry, this.#veil)),
    ];
  }

  /**
   * @param {Figure} figure
   * @param {Stance | null} stance
   */
  #pose(figure, stance) {
    figure.visible = stance !== null;
    if (stance) {
      place(figure, stance);
    }
  }
}

/**
 * What makes a material hide nothing behind it.
 * @param {number} opacity
 */
function seeThrough(opacity) {
  return { transparent: true, depthWrite: false, opacity };
}

/**
 * @param {THREE.Group} group
 * @param {(THREE.Mesh | THREE.LineSegments)[]} objects in place of those that it has
 */
function refill(group, objects) {
  group.children.forEach((old) => /** @type {THREE.Mesh} */ (old).geometry.dispose());
  group.clear();
  objects.forEach((object) => group.add(object));
}
