// A lit scene with a floor and an orbiting camera.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { BACKGROUND, Floor } from './floor.js';

const FIELD_OF_VIEW = 32;
const SUN = new THREE.Vector3(0.45, 1, 0.65).normalize();
const TURN = Math.PI / 18;
const ZOOM = 1.15;

export class Stage {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  #sun = new THREE.DirectionalLight(0xfff3e6, 2.3);
  #floor = new Floor();
  #dirty = true;
  #reach = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.addEventListener('change', () => this.invalidate());
    this.scene.background = BACKGROUND;
    this.#sun.castShadow = true;
    // No finer than the window needs: where drawing is done in software, the shadow map is most of the work.
    this.#sun.shadow.mapSize.setScalar(Math.min(THREE.MathUtils.ceilPowerOfTwo(innerHeight * devicePixelRatio), 2048));
    const rim = new THREE.DirectionalLight(0xa9c8ff, 1.2);
    rim.position.set(-1, 0.5, -0.7);
    this.scene.add(new THREE.HemisphereLight(0xe8efff, 0x6b6258, 1.4), this.#sun, this.#sun.target, rim, this.#floor);
  }

  /**
   * Lays the floor, and aims the sun at it.
   * @param {THREE.Vector3} centre a point on the floor
   * @param {number} radius of what is lit and casts shadows
   */
  furnish(centre, radius) {
    this.#reach = radius;
    this.#floor.place(centre, radius);
    this.#sun.target.position.copy(centre);
    this.#sun.position.copy(centre).addScaledVector(SUN, 2 * radius);
    const edges = { left: -radius, right: radius, top: radius, bottom: -radius, near: 0, far: 4 * radius };
    Object.assign(this.#sun.shadow.camera, edges).updateProjectionMatrix();
    this.#sun.shadow.normalBias = radius / 300;
    this.controls.minDistance = radius / 200;
    this.controls.maxDistance = radius * 20;
  }

  /**
   * Furnishes the stage for something that stands in a box, and looks at it.
   * @param {number[]} corners the least and the greatest
   * @param {THREE.Vector3} direction toward the camera
   * @param {number} room 1 just fits the box's sphere
   */
  present(corners, direction, room) {
    const box = new THREE.Box3().setFromArray(corners);
    const centre = box.getCenter(new THREE.Vector3());
    const radius = box.max.distanceTo(centre) || 1;
    this.furnish(centre.clone().setY(box.min.y), 3 * radius);
    this.lookAt(centre, direction, room * radius);
  }

  /**
   * Fits a sphere to the view, and makes that the camera's home.
   * @param {THREE.Vector3} centre
   * @param {THREE.Vector3} direction toward the camera
   * @param {number} radius
   */
  lookAt(centre, direction, radius) {
    const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (this.controls.domElement);
    const narrowness = Math.max(1, clientHeight / clientWidth);
    const distance = (narrowness * radius) / Math.sin(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    this.lookFrom(direction.clone().setLength(distance).add(centre), centre);
  }

  /**
   * @param {THREE.Vector3} eye
   * @param {THREE.Vector3} target
   */
  lookFrom(eye, target) {
    this.camera.position.copy(eye);
    this.controls.target.copy(target);
    this.controls.update();
    this.controls.saveState();
    this.invalidate();
  }

  /** @param {boolean} active */
  setActive(active) {
    this.controls.enabled = active;
    this.invalidate();
  }

  invalidate() {
    this.#dirty = true;
  }

  /**
   * Readies the camera, and says whether there is anything new to draw.
   * @param {number} aspect
   */
  prepare(aspect) {
    const dirty = this.#dirty;
    const distance = this.controls.getDistance();
    Object.assign(this.camera, { aspect, near: distance / 50, far: distance + 30 * this.#reach });
    this.camera.updateProjectionMatrix();
    this.#dirty = false;
    return dirty;
  }

  /** @returns {import('../common/keys.js').Shortcut[]} */
  shortcuts() {
    return [
      { keys: ['j', 'l'], does: 'Orbit left or right', run: (key) => this.#orbit(key ? TURN : -TURN, 0, 1) },
      { keys: ['i', 'k'], does: 'Orbit up or down', run: (key) => this.#orbit(0, key ? TURN : -TURN, 1) },
      { keys: ['-', '+', '='], does: 'Zoom out or in', run: (key) => this.#orbit(0, 0, key ? 1 / ZOOM : ZOOM) },
      { keys: ['f'], does: 'Put the camera back', run: () => this.controls.reset() },
    ];
  }

  /**
   * @param {number} across radians
   * @param {number} down radians
   * @param {number} farther a factor
   */
  #orbit(across, down, farther) {
    const { position } = this.camera;
    const { radius, phi, theta } = new THREE.Spherical().setFromVector3(position.sub(this.controls.target));
    position.setFromSpherical(new THREE.Spherical(radius * farther, phi + down, theta + across).makeSafe());
    position.add(this.controls.target);
    this.controls.update();
  }
}
