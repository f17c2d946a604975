// The field as it is now: its rim, its pillars, its players and the tracers of fresh shots.

import * as THREE from 'three';
import { Figure } from '../draw/figure.js';
import { kindOf } from './shots.js';

const PILLAR_HEIGHT = 3;
const TRACER_SECONDS = 0.3;
const TRACER_COLORS = { hit: 0x5fd3a0, miss: 0x959db0, refused: 0xff6b81 };

/** @param {Point} point */
export const vector = ({ x, y, z }) => new THREE.Vector3(x, y, z);

/**
 * @param {Figure} figure
 * @param {Stance} stance
 * @param {number} scale metres per unit of the model
 */
export function place(figure, { position, turn, pose }, scale) {
  figure.position.copy(position);
  figure.rotation.y = turn;
  figure.scale.setScalar(scale);
  figure.setPose(pose);
  return figure;
}

/** @param {Packets['venue']} venue */
export function scenery({ radius, pillars }) {
  const ring = new THREE.RingGeometry(radius, radius * 1.008, 128).rotateX(-Math.PI / 2);
  const group = new THREE.Group().add(new THREE.Mesh(ring, new THREE.MeshBasicMaterial({ color: 0x59637d })));
  const stone = new THREE.MeshStandardMaterial({ color: 0x566079, roughness: 0.9 });
  for (const { x, z, radius: girth } of pillars) {
    const pillar = new THREE.Mesh(new THREE.CylinderGeometry(girth, girth, PILLAR_HEIGHT, 32), stone);
    pillar.position.set(x, PILLAR_HEIGHT / 2, z);
    pillar.castShadow = true;
    group.add(pillar);
  }
  return group;
}

export class Players extends THREE.Group {
  #costume;
  #scale;
  /** @type {Figure[]} */
  #figures = [];
  /** @type {Map<THREE.Line<THREE.BufferGeometry, THREE.LineBasicMaterial>, number>} */
  #tracers = new Map();

  /**
   * @param {import('../draw/costume.js').Costume} costume
   * @param {number} scale
   */
  constructor(costume, scale) {
    super();
    this.#costume = costume;
    this.#scale = scale;
  }

  /** @param {Stance[]} stances */
  show(stances) {
    while (this.#figures.length < stances.length) {
      const figure = new Figure(this.#costume);
      this.#figures.push(figure);
      this.add(figure);
    }
    this.#figures.forEach((figure, index) => (figure.visible = index < stances.length));
    stances.forEach((stance, index) => place(this.#figures[index], stance, this.#scale));
  }

  /** @param {ShotRow} shot */
  addTracer(shot) {
    const geometry = new THREE.BufferGeometry().setFromPoints([vector(shot.origin), vector(shot.end)]);
    const line = new THREE.Line(
      geometry,
      new THREE.LineBasicMaterial({ color: TRACER_COLORS[kindOf(shot)], transparent: true }),
    );
    this.#tracers.set(line, shot.seconds);
    this.add(line);
  }

  /** @param {number} seconds the match's clock */
  fadeTracers(seconds) {
    for (const [line, fired] of this.#tracers) {
      line.material.opacity = 1 - (seconds - fired) / TRACER_SECONDS;
      if (line.material.opacity <= 0) {
        this.#tracers.delete(line);
        line.removeFromParent().geometry.dispose();
      }
    }
  }
}
